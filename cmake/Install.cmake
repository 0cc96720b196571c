# What `cmake --install`, the wheel and the Debian package hold.
#
# The folders are not GNUInstallDirs': the programs find their files at a fixed
# path from themselves, which makes an installation relocatable.

if(SKBUILD)
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(lib ${SKBUILD_DATA_DIR}/lib)
  set(doc ${SKBUILD_DATA_DIR}/share/doc/cuda-tidy)
else()
  set(bin bin)
  set(lib lib)
  set(doc share/doc/cuda-tidy)
endif()
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)

set(programs cuda-tidy cuda-clangd)
install(TARGETS ${programs} DESTINATION ${bin})

file(REAL_PATH ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
     resource_headers)
install(DIRECTORY ${resource_headers}/
        DESTINATION ${lib}/cuda-tidy/clang/include)
install(FILES cmake/CudaTidyConfig.cmake DESTINATION ${lib}/cmake/CudaTidy)
install(FILES LICENSE DESTINATION ${doc})

if(CUDA_TIDY_SELF_CONTAINED)
  # Distributions have Z3 only as a shared library.
  set_property(TARGET ${programs} PROPERTY INSTALL_RPATH "$ORIGIN/../lib/cuda-tidy")
  if(SKBUILD)
    # Where it is inside the wheel, which is where auditwheel looks.
    set_property(TARGET ${programs} APPEND PROPERTY
      INSTALL_RPATH "$ORIGIN/../data/lib/cuda-tidy")
  endif()
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${CUDA_TIDY_Z3}
    OUTPUT_VARIABLE z3_header COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" _ "${z3_header}")
  file(REAL_PATH ${CUDA_TIDY_Z3} z3)
  install(FILES ${z3} DESTINATION ${lib}/cuda-tidy RENAME ${CMAKE_MATCH_1})
  foreach(package libz3-dev libzstd-dev zlib1g-dev)
    install(FILES ${CMAKE_SYSROOT}/usr/share/doc/${package}/copyright
            DESTINATION ${doc} RENAME ${package}.copyright OPTIONAL)
  endforeach()
else()
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(TARGETS CudaTidy DESTINATION ${lib} COMPONENT plugin)
install(DIRECTORY docs/ DESTINATION ${doc} COMPONENT manual)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cuda-tidy project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang parses CUDA only with the C++ library's headers at hand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, git")
include(CPack)
