// Builds functions of other files in the tree of the file being analysed.

#ifndef CUDA_TIDY_PROGRAM_READ_READER_H
#define CUDA_TIDY_PROGRAM_READ_READER_H

#include "program/Summary.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::program {

/// What the readers of all summaries have in common.
struct Linkage {
  clang::ASTContext &Context;
  /// By identity, whether the file had it or a reader has built it.
  llvm::StringMap<clang::NamedDecl *> Known;
  llvm::StringMap<clang::FileID> Files;
};

class Reader {
public:
  Reader(const Summary &From, Linkage &Shared)
      : Shared(Shared), Context(Shared.Context), Encoded(From.nodes()) {}

  /// Says that define will be called for a function. Before anything is read.
  void willDefine(const Symbol &Function) {
    Wanted.insert(Function.Declaration);
  }
  /// Says that a name means another function here than in the other files.
  void keepApart(const Symbol &Function) { Apart.insert(Function.Declaration); }
  clang::Decl &declare(const Symbol &Function) {
    return *declaration(Function.Declaration);
  }

  /// Null if the tree has a body for it already.
  clang::FunctionDecl *define(const Symbol &Stored);

private:
  Node node(NodeId Id) const { return Node::decode(Encoded[Id]); }

  // Types.cpp
  clang::SourceLocation place(Place At);
  clang::SourceLocation startOf(const Node &Region);
  clang::QualType type(NodeId Id);
  clang::QualType buildType(const Node &N);
  clang::TemplateArgument templateArgument(NodeId Id);
  llvm::SmallVector<clang::TemplateArgument> templateArguments(NodeId List);
  clang::TypeSourceInfo *written(clang::QualType T,
                                 clang::SourceLocation At = {}) const;
  llvm::APSInt integer(std::uint64_t Bits, clang::QualType T) const;
  clang::Expr *literal(std::uint64_t Value) const;

  // Declarations.cpp
  clang::NamedDecl *declaration(NodeId Id);
  template <typename Wanted> Wanted *declared(NodeId Id) {
    return llvm::dyn_cast_or_null<Wanted>(declaration(Id));
  }
  clang::IdentifierInfo *identifier(llvm::StringRef Text) const;
  clang::DeclarationName nameOf(const Node &N, clang::DeclContext *Scope);
  clang::NamedDecl *existing(const Node &N, clang::DeclContext *Scope);
  clang::NamedDecl *build(const Node &N, clang::DeclContext *Scope);
  clang::FunctionDecl *buildFunction(const Node &N, clang::DeclContext *Scope);
  clang::VarDecl *buildVariable(const Node &N, clang::DeclContext *Scope);
  void addTraits(const Node &N, clang::Decl &To);

  // Classes.cpp
  clang::TagDecl *buildTag(const Node &N, clang::DeclContext *Scope);
  clang::RecordDecl *buildRecord(const Node &N, clang::DeclContext *Scope);
  /// Gives a class its members, unless that has begun.
  void complete(const clang::RecordDecl *Waiting);
  void addClassParts(const Node &N, clang::CXXRecordDecl &Class);
  clang::CXXRecordDecl *classFor(clang::DeclContext *Scope);

  // Statements.cpp
  clang::Stmt *statement(NodeId Id);
  clang::Expr *expression(NodeId Id) {
    return llvm::cast_or_null<clang::Expr>(statement(Id));
  }
  clang::Stmt *buildControl(const Node &N);
  clang::Stmt *buildStatement(const Node &N);
  clang::CXXCtorInitializer *initializer(NodeId Id);

  // Expressions.cpp
  struct Parts;
  clang::Expr *buildExpression(const Node &N);
  clang::Expr *buildCast(const Parts &P);
  clang::Expr *buildOperation(const Parts &P);
  clang::Expr *buildLeaf(const Parts &P);
  clang::Expr *buildObject(const Parts &P);

  Linkage &Shared;
  clang::ASTContext &Context;
  std::vector<llvm::StringRef> Encoded;
  llvm::DenseSet<NodeId> Wanted, Apart;
  llvm::DenseMap<NodeId, clang::SourceLocation> Regions;
  llvm::DenseMap<NodeId, clang::QualType> Types;
  llvm::DenseMap<NodeId, clang::NamedDecl *> Declarations;
  /// The classes built here that have no members yet. They get them late,
  /// since a member's type may lead back to the class.
  llvm::MapVector<const clang::RecordDecl *, Node> Incomplete;
  clang::SwitchStmt *OpenSwitch = nullptr;
};

} // namespace cudatidy::program

#endif
