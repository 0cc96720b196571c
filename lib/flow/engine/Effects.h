// What the interpreter asks about code that it does not run itself.

#ifndef CUDA_TIDY_FLOW_ENGINE_EFFECTS_H
#define CUDA_TIDY_FLOW_ENGINE_EFFECTS_H

#include "flow/engine/Invocation.h"

namespace cudatidy::flow {

/// The first element and the length of an array or a container.
struct Elements {
  Value First, Count;
  clang::QualType Type;
};

class Effects {
public:
  virtual ~Effects() = default;

  virtual Value callKnown(const models::Function &Known,
                          const Invocation &Call) = 0;
  /// Nothing if the function, method or constructor has no model.
  virtual std::optional<Value> callModel(const Invocation &Call) = 0;
  /// Nothing if the library's function is not modelled.
  virtual std::optional<Value> callLibrary(const Invocation &Call) = 0;
  virtual Value callOpaque(const Invocation &Call) = 0;
  /// \p Configuration holds what stands between the angle brackets.
  virtual void callConfigured(const Invocation &Call,
                              const Invocation &Configuration) = 0;

  /// False if the type is not modelled.
  virtual bool construct(const Invocation &Call, clang::QualType Type) = 0;
  /// False if the class has no model.
  virtual bool destroyModelled(const Place *Object, clang::QualType Type,
                               clang::SourceLocation At) = 0;
  virtual bool copyModelled(const Place *Into, const Place *From,
                            clang::QualType Type) = 0;
  /// Ends an object whose destructor cannot be followed.
  virtual void destroy(const Place *Object, clang::QualType Type,
                       clang::SourceLocation At) = 0;
  virtual void deleteMemory(const clang::CXXDeleteExpr &Delete,
                            const Argument &Pointer) = 0;
  virtual std::optional<Elements> elementsOf(const Place *Container,
                                             clang::QualType Type,
                                             const clang::Expr &Named) = 0;

  /// The code names a data member of a library's class.
  virtual void nameMember(const clang::MemberExpr &Member,
                          const Place *Object) = 0;
  /// A framework calls the outermost function.
  virtual void enter(const Invocation &Call) = 0;

  /// The program itself reads or writes through a pointer.
  virtual void touch(const clang::Expr &At, const Argument &Pointer,
                     bool Writes, bool IsVolatile) = 0;
  /// Whether a class is a few numbers, which construct() knows how to set.
  virtual bool isPlainValue(clang::QualType Type) const = 0;
  /// The path passes text that did not parse, which may do anything, and names
  /// these members and globals.
  virtual void runUnparsed(llvm::ArrayRef<const clang::ValueDecl *> Named) = 0;
};

} // namespace cudatidy::flow

#endif
