/* Clang includes this part of cuRAND, which need not be installed. */
