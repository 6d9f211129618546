# The files in pilots/ become part of the programs, so that those need nothing beside them.
file(GLOB pilots CONFIGURE_DEPENDS pilots/*.pilot)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pilots})
set(entries "")
foreach(pilot IN LISTS pilots)
  cmake_path(GET pilot STEM name)
  file(READ ${pilot} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "{\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(CONFIGURE OUTPUT stock_files.inc CONTENT "@entries@" @ONLY)

arena_library(arena_stock SOURCES stock.cpp USES arena_pilot)
target_include_directories(arena_stock PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The recipes of stock:wired and stock:ram. They are for development, and are not installed.
add_executable(wire-harvest wire_harvest.cpp)
target_link_libraries(wire-harvest PRIVATE arena_games arena_pilot)
add_executable(wire-duel wire_duel.cpp)
target_link_libraries(wire-duel PRIVATE arena_pilot)
