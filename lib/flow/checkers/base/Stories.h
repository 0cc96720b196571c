// The steps that lead to a fault.

#ifndef CUDA_TIDY_FLOW_CHECKERS_BASE_STORIES_H
#define CUDA_TIDY_FLOW_CHECKERS_BASE_STORIES_H

#include "flow/checkers/base/Findings.h"
#include "flow/checkers/base/Nouns.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

/// From the allocator's call through each wrapper that hands the resource out.
Story storyOf(const Origin &From, const clang::ASTContext &Ast);

/// The same for any pointer, which may also be the address of a variable.
Story storyOf(const Machine &M, const Symbol *Root);

/// Names the last branches that led the path to what happens at \p Outcome.
void addDecisions(const Machine &M, Finding &Made,
                  clang::SourceLocation Outcome);

/// The fault happens on this path too, so branches that the path did not take
/// are no part of its story.
void retractDecisions(const Machine &M, Finding &Made);

/// Adds the calls that lead to \p In, starting in the function \p From or else
/// in the outermost.
void addCallers(Story &Way, const Frame &In,
                const clang::FunctionDecl *From = nullptr);

/// Names the template arguments with which \p Function runs, if it has any.
void addInstantiation(Story &Way, const clang::FunctionDecl &Function);

bool contains(clang::SourceRange Code, clang::SourceLocation At,
              const clang::SourceManager &Sources);

} // namespace cudatidy::flow

#endif
