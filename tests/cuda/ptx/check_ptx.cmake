# cmake "-DFILES=a.ptx;b.ptx" -P check_ptx.cmake
# Fails on an instruction whose bits could differ from the CPU's, or that is slow for each grain.
set(forbidden
  "(fma|mad)\\.[a-z.]*f32"     # fused
  "(add|sub|mul)\\.f32"        # without a rounding mode, ptxas may fuse these
  "\\.approx" "div\\.full" "\\.ftz"
  "\\.f64"
  "[ \t](atom|red)\\.[a-z.]*f32")  # float sums depend on their order
list(JOIN forbidden "|" pattern)

foreach(file IN LISTS FILES)
  file(STRINGS ${file} arithmetic REGEX "mul\\.rn\\.f32")
  file(STRINGS ${file} found REGEX "${pattern}" LIMIT_COUNT 5)
  if(found)
    message(FATAL_ERROR "${file} holds forbidden instructions, such as: ${found}")
  elseif(NOT arithmetic)
    message(FATAL_ERROR "${file} holds no float arithmetic, so it is not the kernels' PTX")
  endif()
endforeach()
