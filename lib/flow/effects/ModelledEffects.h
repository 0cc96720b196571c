// Answers the interpreter from the models of CUDA and of other libraries.

#ifndef CUDA_TIDY_FLOW_EFFECTS_MODELLEDEFFECTS_H
#define CUDA_TIDY_FLOW_EFFECTS_MODELLEDEFFECTS_H

#include "flow/engine/Effects.h"
#include "flow/engine/Machine.h"

namespace cudatidy::flow {

class ModelledEffects final : public Effects {
public:
  explicit ModelledEffects(Machine &M) : M(M) {}

  Value callKnown(const models::Function &Known,
                  const Invocation &Call) override;
  std::optional<Value> callLibrary(const Invocation &Call) override;
  Value callOpaque(const Invocation &Call) override;
  void callConfigured(const Invocation &Call,
                      const Invocation &Configuration) override;
  bool construct(const Invocation &Call, clang::QualType Type) override;
  void destroy(const Place *Object, clang::QualType Type,
               clang::SourceLocation At) override;
  void deleteMemory(const clang::CXXDeleteExpr &Delete,
                    const Argument &Pointer) override;
  std::optional<Elements> elementsOf(const Place *Container,
                                     clang::QualType Type,
                                     const clang::Expr &Named) override;
  std::optional<Value> callModel(const Invocation &Call) override;
  bool destroyModelled(const Place *Object, clang::QualType Type,
                       clang::SourceLocation At) override;
  bool copyModelled(const Place *Into, const Place *From,
                    clang::QualType Type) override;
  void nameMember(const clang::MemberExpr &Member,
                  const Place *Object) override;
  void enter(const Invocation &Call) override;
  void touch(const clang::Expr &At, const Argument &Pointer, bool Writes,
             bool IsVolatile) override;
  bool isPlainValue(clang::QualType Type) const override;
  void runUnparsed(llvm::ArrayRef<const clang::ValueDecl *> Named) override;

private:
  Machine &M;
};

} // namespace cudatidy::flow

#endif
