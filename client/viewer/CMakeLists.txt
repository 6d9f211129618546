pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
pkg_check_modules(sdl2_image REQUIRED IMPORTED_TARGET SDL2_image)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# Distributions ship ImGui's back ends as source. The renderer's got a 2 in its name in 1.89.6.
find_file(ARENA_IMGUI_BACK_END NAMES imgui_impl_sdlrenderer2.cpp imgui_impl_sdlrenderer.cpp
          PATHS ${imgui_PREFIX}/share/doc/libimgui-dev/examples ${imgui_INCLUDEDIR}
          PATH_SUFFIXES backends REQUIRED)
cmake_path(GET ARENA_IMGUI_BACK_END PARENT_PATH back_ends)
arena_library(arena_imgui SOURCES ${ARENA_IMGUI_BACK_END} USES PkgConfig::imgui PkgConfig::sdl2)
target_include_directories(arena_imgui SYSTEM PUBLIC ${imgui_INCLUDEDIR}/backends ${back_ends})
target_compile_options(arena_imgui PRIVATE -w)

set(roboto /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF)
find_file(ARENA_REGULAR_FONT Roboto-Regular.ttf PATHS ${roboto} REQUIRED)
find_file(ARENA_BOLD_FONT Roboto-Bold.ttf PATHS ${roboto} REQUIRED)
set_property(SOURCE panels/fonts.cpp PROPERTY COMPILE_DEFINITIONS
             ARENA_REGULAR_FONT="${ARENA_REGULAR_FONT}" ARENA_BOLD_FONT="${ARENA_BOLD_FONT}")

# What is known and what is in view; no SDL.
arena_library(arena_viewer_model
  SOURCES model/camera.cpp model/commands.cpp model/exhaust.cpp model/helm.cpp model/inspection.cpp
          model/moment.cpp model/playback_clock.cpp model/pose.cpp
          model/replay.cpp model/roster.cpp model/saving.cpp model/session.cpp model/sighting.cpp
          model/standings.cpp model/timeline.cpp model/view.cpp
  USES arena_connection)

# The arena on an SDL renderer; no window and no ImGui.
arena_library(arena_viewer_draw
  SOURCES draw/arena_painter.cpp draw/backdrop.cpp draw/body_image.cpp draw/canvas.cpp
          draw/density_map.cpp draw/fireworks.cpp draw/haze.cpp draw/instruments.cpp
          draw/markers.cpp draw/scenery.cpp draw/sprites.cpp draw/texture.cpp draw/trails.cpp
  USES arena_viewer_model PkgConfig::sdl2)

# The window, its panels and its input.
arena_library(arena_viewer_window
  SOURCES arena_screen.cpp dashboard.cpp keys.cpp pointer.cpp window.cpp
          panels/arena_list.cpp panels/control_bar.cpp panels/fonts.cpp panels/gui.cpp
          panels/help.cpp panels/learning_curve.cpp panels/minimap.cpp panels/net_diagram.cpp
          panels/overlays.cpp panels/replay_controls.cpp panels/scoreboard.cpp
          panels/ship_panel.cpp panels/standings_sheet.cpp panels/title_bar.cpp panels/widgets.cpp
  USES arena_viewer_draw arena_imgui PkgConfig::sdl2_image)

arena_program(arena-viewer SOURCES main.cpp viewer.cpp USES arena_viewer_window arena_program)
