foreach(folder core sim games pilot match stock train wire net program)
  add_subdirectory(${folder})
endforeach()
