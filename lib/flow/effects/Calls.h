// What calls do when their bodies are not followed.

#ifndef CUDA_TIDY_FLOW_EFFECTS_CALLS_H
#define CUDA_TIDY_FLOW_EFFECTS_CALLS_H

#include "flow/effects/Accesses.h"
#include "flow/effects/Events.h"
#include "flow/effects/Runtime.h"
#include "flow/effects/Streams.h"
#include "flow/engine/Effects.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// The value of an argument, loaded if it is a scalar passed by reference.
Value valueOf(Machine &M, const Argument &Passed);

/// Whether it is a member whose address is not that of its object.
bool isLaterMember(const Place &At);

/// The function that a function pointer or a lambda calls, if that is known.
const clang::FunctionDecl *functionIn(const Argument &Given);

/// A function of the API table.
Value callApi(Machine &M, const models::Function &Known,
              const Invocation &Call);

/// The result of an allocator, which is \p Status unless it returns the
/// pointer.
Value allocate(Machine &M, const models::Function &Known,
               const models::Operand &Made, const Invocation &Call,
               Value Status);

void releaseOperand(Machine &M, const models::Function &Known,
                    const Argument &Pointer, const Invocation &Call,
                    Value Status);

/// \p Releaser is empty for a function of the user's, which fits anything.
void release(Machine &M, const clang::Expr &Site, llvm::StringRef Releaser,
             bool IsCuda, const Argument &Pointer,
             const Symbol *Status = nullptr);

/// A call that gives a device address for memory that exists already.
void lendAddress(Machine &M, const models::Function &Known,
                 const Invocation &Call);

/// A copy, a fill, or a library call that queues work on buffers.
void transfer(Machine &M, const models::Function &Known,
              const Invocation &Call);

/// A 2D or 3D copy whose ends are in a struct.
void copyByStruct(Machine &M, const models::Function &Known,
                  const Invocation &Call);

/// The size that some arguments give, with the first of them as its source.
std::optional<Argument> sizeArgument(Machine &M, models::Size Extent,
                                     const Invocation &Call);

/// A call needs a resource, but touches none of its contents.
void useHandle(Machine &M, const clang::Expr &Site, const Argument &Handle);

/// Raises a copy's direction, and learns from it where unknown pointers live.
/// False if it contradicts what is known of them.
bool direct(Machine &M, Direction Copy);

/// The stream on which a call queues its work.
const Symbol *streamOfCall(Machine &M, const models::Function &Known,
                           const Invocation &Call);

/// A function of the C++ library. Nothing if it is not modelled.
std::optional<Value> callLibrary(Machine &M, const Invocation &Call);

/// A method or constructor of a container or a pointer-like class.
std::optional<Value> callContainer(Machine &M, const Invocation &Call);
bool constructLibraryObject(Machine &M, const Invocation &Call,
                            clang::QualType Type);

/// A smart pointer takes the call's first argument, with any deleter after it.
void own(Machine &M, const Invocation &Call, const Place *Owner,
         clang::QualType Type);

/// A unique_ptr hands back what it holds.
Value giveUpOwnership(Machine &M, const Place *Owner);

/// A unique_ptr lets its deleter release the CUDA resource that it holds.
void disown(Machine &M, const Place *Owner, clang::QualType Type,
            clang::SourceLocation At);

/// The address in a raw pointer or a pointer-like object.
Value addressIn(Machine &M, const Argument &Given);

/// Returns an address, in a pointer-like object if the call's type is one.
Value returnAddress(Machine &M, const Invocation &Call, Value Address);

std::optional<Elements> elementsOf(Machine &M, const Place *Container,
                                   clang::QualType Type,
                                   const clang::Expr &Named);

/// Gives each argument to the thread that a call starts.
void startThread(Machine &M, const Invocation &Call);

/// Any other function. \p MayWait is false for one that knows no CUDA.
Value callOpaque(Machine &M, const Invocation &Call, bool MayWait = true);

/// Unknown code may call a lambda or use a variable at any later time.
void expose(Machine &M, const Place *Object, const void *Site);

/// The dimensions in a dim3 or an integer.
Dimensions dimensionsOf(Machine &M, const Argument &Given);

/// Starts the kernel Call.Callee.
void launch(Machine &M, const Invocation &Call, const LaunchShape &Shape);

/// cudaLaunchKernel and its relatives.
void launchByApi(Machine &M, const models::Function &Known,
                 const Invocation &Call);

} // namespace cudatidy::flow

#endif
