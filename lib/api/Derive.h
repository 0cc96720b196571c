// Describes CUDA functions from their declarations.

#ifndef CUDA_TIDY_API_DERIVE_H
#define CUDA_TIDY_API_DERIVE_H

#include "api/Function.h"
#include "clang/AST/Decl.h"

namespace cudatidy::api {

/// Whether this is cudaError_t, CUresult or a library's status.
bool isStatusType(clang::QualType Type);

/// Whether this is a pointer to an object, or a CUdeviceptr.
bool isAddressType(clang::QualType Type);

/// Stream, Event or LibraryHandle, for a parameter of such a type.
std::optional<Role> roleOfType(clang::QualType Type);

/// Describes a function that has no row.
Function deriveFunction(const clang::FunctionDecl &Declared, Library From);

/// Adds operands for the parameters that the description does not mention.
void deriveOtherOperands(Function &Described,
                         const clang::FunctionDecl &Declared);

} // namespace cudatidy::api

#endif
