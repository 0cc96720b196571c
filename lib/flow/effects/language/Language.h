// Applies the effect language of lib/models to the path being followed.

#ifndef CUDA_TIDY_FLOW_EFFECTS_LANGUAGE_LANGUAGE_H
#define CUDA_TIDY_FLOW_EFFECTS_LANGUAGE_LANGUAGE_H

#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// Nothing if the function, method or constructor has no model.
std::optional<Value> callModel(Machine &M, const Invocation &Call);

/// Builds an object in place, of the call's arguments. False if its class has
/// no model of a constructor.
bool constructModelled(Machine &M, const Invocation &Call, const Place *Object,
                       clang::QualType Type);

/// Applies the model of a data member, if it has one.
void nameModelledMember(Machine &M, const clang::MemberExpr &Member,
                        const Place *Object);

/// False if the class has no model.
bool copyModelled(Machine &M, const Place *Into, const Place *From,
                  clang::QualType Type);
bool destroyModelled(Machine &M, const Place *Object, clang::QualType Type,
                     clang::SourceLocation At);

/// Makes true what a framework promises to the outermost function, if it calls
/// that.
void enterFromFramework(Machine &M, const Invocation &Entry);

/// Holds the stream that the framework calls current. Until something is stored
/// there, that is the stream of whoever called the outermost function.
const Place *currentStreamPlace(const Machine &M);

} // namespace cudatidy::flow

#endif
