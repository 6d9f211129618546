foreach(folder core sim games pilot match wire net program)
  add_subdirectory(${folder})
endforeach()
