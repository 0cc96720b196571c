#include "facts/Unit.h"
#include "facts/Call.h"
#include "facts/CallGraph.h"
#include "facts/Counts.h"
#include "facts/EntryPoints.h"
#include "facts/Linked.h"
#include "models/Lookup.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudatidy::facts {
namespace {

class FunctionCollector : public DynamicRecursiveASTVisitor {
public:
  FunctionCollector() { ShouldVisitTemplateInstantiations = true; }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    if (F->doesThisDeclarationHaveABody() && F->getBody() && !F->isDefaulted())
      Found.insert(F);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  llvm::SetVector<const FunctionDecl *> Found;
};

} // namespace

Unit::Unit(ASTContext &Context, models::Catalog &Api)
    : Context(Context), Api(Api) {
  for (Decl *Outermost : Context.getTraversalScope()) {
    if (auto *Whole = dyn_cast<TranslationUnitDecl>(Outermost))
      llvm::append_range(Declarations, Whole->decls());
    else
      Declarations.push_back(Outermost);
  }
  llvm::erase_if(Declarations, [&](Decl *D) { return !isProjectCode(*D); });

  FunctionCollector Collector;
  for (Decl *D : Declarations)
    Collector.TraverseDecl(D);
  Functions.assign(Collector.Found.begin(), Collector.Found.end());
  llvm::erase_if(Functions, [&](const FunctionDecl *F) {
    return !isProjectCode(*F) || isLinked(*F);
  });
}

const Usage &Unit::usage() const { return Uses ? *Uses : Uses.emplace(*this); }

static std::optional<int64_t> evaluate(const Expr &E,
                                       const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.isInstantiationDependent() || E.containsErrors() ||
      E.getType().isNull() || !E.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

std::optional<int64_t> Unit::constantOf(const Expr &E) const {
  const auto [Known, IsNew] = Constants.try_emplace(&E);
  if (IsNew)
    Known->second = evaluate(E, Context);
  return Known->second;
}

template <typename Fact>
static const Fact &once(std::shared_ptr<const Fact> &Known, const Unit &Code) {
  if (!Known)
    Known = std::make_shared<Fact>(Code);
  return *Known;
}

const CallGraph &Unit::calls() const { return once(Calls, *this); }
const Counts &Unit::counts() const { return once(Counted, *this); }
const EntryPoints &Unit::entryPoints() const { return once(Entries, *this); }

bool Unit::isProjectCode(const Decl &D) const {
  const SourceManager &Sources = Context.getSourceManager();
  return D.getLocation().isValid() &&
         !Sources.isInSystemHeader(Sources.getExpansionLoc(D.getLocation()));
}

const FunctionDecl *Unit::definition(const FunctionDecl *F) const {
  const FunctionDecl *Definition = nullptr;
  if (!F || !F->hasBody(Definition) || !isProjectCode(*Definition))
    return nullptr;
  return Definition->getBody() ? Definition : nullptr;
}

const models::Function *Unit::describe(const Expr &E) const {
  std::optional<Call> Viewed = asCall(E);
  if (!Viewed)
    return nullptr;
  if (Viewed->Callee)
    return Api.describe(*Viewed->Callee);
  if (const auto *Overloads =
          dyn_cast<UnresolvedLookupExpr>(Viewed->CalleeExpr))
    return Api.describe(*Overloads, Viewed->Arguments.size());
  if (const FunctionDecl *Named = soleCandidate(*Viewed->CalleeExpr))
    return Api.describe(*Named);
  if (Viewed->Name.empty() || Viewed->CalleeExpr->getReferencedDeclOfCallee() ||
      isa<MemberExpr, UnresolvedMemberExpr, CXXDependentScopeMemberExpr>(
          Viewed->CalleeExpr))
    return nullptr;
  return Api.describe(Viewed->Name, Viewed->Arguments.size());
}

const models::Model *Unit::modelOf(const Expr &E) const {
  models::Lookup &Models = Api.models();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return Models.of(*Construct->getConstructor(), E.getType(),
                     Construct->getNumArgs());
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return Models.of(*Member->getMemberDecl(), {}, 0);
  const std::optional<Call> Viewed = asCall(E);
  if (!Viewed)
    return nullptr;
  const NamedDecl *Named = Viewed->Callee;
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Viewed->CalleeExpr);
      Overloads && Overloads->getNumDecls() != 0)
    Named = Overloads->decls_begin()->getUnderlyingDecl();
  return Named ? Models.of(*Named, {}, Viewed->Arguments.size()) : nullptr;
}

} // namespace cudatidy::facts
