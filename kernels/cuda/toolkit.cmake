# Enables CUDA where a toolkit is found, and sets BUNKER_CUDA_FOUND. CMake wants a language enabled
# in the top folder, so that is where this file is included.
set(BUNKER_CUDA_FOUND OFF)
if(NOT BUNKER_CUDA)
  message(STATUS "bunker: BUNKER_CUDA is OFF, so only the CPU engine is built")
  return()
endif()

find_package(CUDAToolkit 12 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  message(STATUS "bunker: no CUDA toolkit (12 or later) was found, so only the CPU engine is built")
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
# Code for sm_80 also runs on sm_86 and sm_89. Newer GPUs compile the PTX of sm_90.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
endif()
enable_language(CUDA)
# CMake has known nvcc's flag for C++20 only since 3.25.2.
if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(BUNKER_CUDA_FOUND ON)
message(STATUS "bunker: the CUDA engine is built with CUDA ${CUDAToolkit_VERSION} "
               "for ${CMAKE_CUDA_ARCHITECTURES}")
