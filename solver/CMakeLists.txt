foreach(folder geometry scene shot io study cli)
  add_subdirectory(${folder})
endforeach()
