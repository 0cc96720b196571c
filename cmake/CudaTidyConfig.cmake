# find_package(CudaTidy) provides:
#
#   cuda_tidy(TARGET [ALL] [ARGS argument...])
#
# Adds the target TARGET-cuda-tidy, which builds TARGET and then analyses its
# sources, and makes the target cuda-tidy run it. With ALL, it is part of every
# build. ARGS go to cuda-tidy. Needs a Ninja or Makefile generator.

find_program(CUDA_TIDY_PROGRAM cuda-tidy
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin")
if(NOT CUDA_TIDY_PROGRAM OR CMAKE_VERSION VERSION_LESS 3.20)
  set(CudaTidy_FOUND FALSE)
  set(CudaTidy_NOT_FOUND_MESSAGE "it needs the cuda-tidy program and CMake 3.20")
  return()
endif()

function(cuda_tidy target)
  cmake_parse_arguments(PARSE_ARGV 1 tidy ALL "" ARGS)
  if(tidy_UNPARSED_ARGUMENTS OR NOT TARGET "${target}")
    message(FATAL_ERROR "cuda_tidy(${ARGV}): expected "
                        "cuda_tidy(TARGET [ALL] [ARGS argument...])")
  endif()
  set(all "")
  if(tidy_ALL)
    set(all ALL)
  endif()

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  get_target_property(folder ${target} SOURCE_DIR)
  set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
  add_custom_target(${target}-cuda-tidy ${all}
    COMMAND "${CUDA_TIDY_PROGRAM}" -p "${CMAKE_BINARY_DIR}"
            "$<FILTER:${sources},INCLUDE,\\.(cu|c|cc|cpp|cxx)$>" ${tidy_ARGS}
    WORKING_DIRECTORY "${folder}"
    COMMENT "Running cuda-tidy on ${target}"
    COMMAND_EXPAND_LISTS VERBATIM USES_TERMINAL)
  # Building first makes the generated headers.
  add_dependencies(${target}-cuda-tidy ${target})

  if(NOT TARGET cuda-tidy)
    add_custom_target(cuda-tidy)
  endif()
  add_dependencies(cuda-tidy ${target}-cuda-tidy)
endfunction()
