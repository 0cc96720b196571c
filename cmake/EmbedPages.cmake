# Writes the files in PAGES to OUTPUT as C++ initialisers: {check, text},

set(rows "")
foreach(page IN LISTS PAGES)
  cmake_path(GET page STEM name)
  file(READ "${page}" text)
  string(APPEND rows "{\"cuda-${name}\", R\"page(${text})page\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${rows}")
