foreach(folder core sim games pilot match stock train exchange wire contest net program)
  add_subdirectory(${folder})
endforeach()
