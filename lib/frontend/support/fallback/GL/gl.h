/* As much of OpenGL as CUDA's interop headers and their callers need. */
#pragma once
typedef unsigned GLenum, GLuint, GLbitfield;
typedef int GLint, GLsizei;
typedef unsigned char GLubyte, GLboolean;
typedef float GLfloat;
typedef void GLvoid;
