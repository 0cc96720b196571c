// As much of OpenGL as CUDA's interop headers need.
typedef unsigned int GLenum;
typedef unsigned int GLuint;
