#include "flow/checkers/CallContexts.h"
#include "facts/Call.h"
#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "models/Lookup.h"

using namespace clang;

namespace cudatidy::flow {

using models::Action;
using Where = CallOutOfContext::Where;

static bool needsCuda(const models::Function &Known) {
  return Known.isCuda() && Known.From != models::Library::User &&
         Known.ReturnsStatus &&
         !llvm::is_contained({Action::DescribeError, Action::FetchLastError,
                              Action::ResetDevice},
                             Known.Does) &&
         !Known.Name.ends_with("Version");
}

namespace {
/// Looks through a function and its callees for a call that needs CUDA.
class CallSearch {
public:
  using Filter = std::function<bool(const Expr &, const FunctionDecl &)>;
  CallSearch(const CudaProgram &Whole, Filter Counts)
      : Whole(Whole), Counts(std::move(Counts)) {}

  const Expr *in(const FunctionDecl *Function) {
    const facts::FunctionTraits *Traits = Whole.Calls.of(Function);
    if (!Traits || !Traits->has(facts::UsesCuda) ||
        !Visited.insert(Traits).second)
      return nullptr;
    const Expr *Found = nullptr;
    facts::forEachStatement(*Traits->Function, [&](const Stmt &S) {
      if (const auto *E = dyn_cast<Expr>(&S); E && !Found)
        Found = at(*E, *Traits->Function);
    });
    return Found;
  }

  /// The calls on the way to what was found, outermost first.
  Story Way;

private:
  const Expr *at(const Expr &E, const FunctionDecl &In) {
    const models::Function *Known = Whole.Unit.describe(E);
    if (isa<CUDAKernelCallExpr>(E) || (Known && needsCuda(*Known)))
      return Counts(E, In) ? &E : nullptr;
    const Expr *Found = in(facts::calleeOf(E));
    if (Found)
      Way.insert(Way.begin(), {E.getBeginLoc(), step::CallsHere{}});
    return Found;
  }

  const CudaProgram &Whole;
  Filter Counts;
  llvm::SmallPtrSet<const facts::FunctionTraits *, 8> Visited;
};

struct ProcessHistory {
  SourceLocation UsedAt;
  /// A fork after that use, and its result.
  const Expr *Fork = nullptr;
  const Polynomial *Result = nullptr;

  void join(const ProcessHistory &Other) {
    if (Other.UsedAt.isInvalid())
      UsedAt = {};
    if (Result != Other.Result)
      Fork = nullptr;
  }
};
} // namespace

CallContexts::CallContexts(Machine &M) : Checker(M) {
  hear(&CallContexts::onApiCall);
  hear(&CallContexts::onLaunch);
}

void CallContexts::useCuda(const Expr &Site) {
  if (!M.Whole.Calls.does(Action::Fork))
    return;
  const auto &[UsedAt, Fork, Result] = recall<ProcessHistory>();
  if (UsedAt.isInvalid())
    return remember(ProcessHistory{Site.getBeginLoc()});
  if (Fork && M.Now.Facts.truthOf(M.Values, Result) == false)
    if (Finding *Made =
            reportHere(CallOutOfContext{Where::ForkedChild, nameOfCall(Site),
                                        Fork->getBeginLoc(), UsedAt},
                       Site))
      Made->blame(Fork->getBeginLoc());
}

void CallContexts::onLaunch(const KernelLaunch &Event) {
  useCuda(*Event.Call.Site);
}

void CallContexts::onApiCall(const ApiCall &Event) {
  const auto &[Known, Call, Result] = Event;
  if (needsCuda(Known))
    useCuda(*Call.Site);
  if (const SourceLocation UsedAt = recall<ProcessHistory>().UsedAt;
      Known.Does == Action::Fork && UsedAt.isValid())
    remember(ProcessHistory{UsedAt, Call.Site, Result.Number});
  const Argument *Function = Known.Does == Action::LaunchHostFunction
                                 ? Call.argument(Known, models::Role::Kernel)
                                 : nullptr;
  if (!Function)
    return;
  const FunctionDecl *Runs = functionIn(*Function);
  if (const auto *Lambda =
          dyn_cast<LambdaExpr>(Function->Source->IgnoreUnlessSpelledInSource()))
    Runs = Lambda->getCallOperator();
  CallSearch Search(wholeOf(M),
                    [](const Expr &, const FunctionDecl &) { return true; });
  if (const Expr *Inside = Search.in(Runs))
    if (Finding *Made =
            reportAt(CallOutOfContext{Where::HostFunction, nameOfCall(*Inside),
                                      Call.Site->getBeginLoc()},
                     Inside->getBeginLoc(), {}))
      Made->Way = std::move(Search.Way);
}

/// Whether a failure of \p Call matters: the runtime only returns an error.
static bool isHeeded(const CudaProgram &Whole, const Expr &Call,
                     const FunctionDecl &In) {
  const models::Function *Known = Whole.Unit.describe(Call);
  bool IsDropped = false, ExpectsShutdown = false;
  facts::forEachStatement(In, [&](const Stmt &S) {
    const auto *Void = dyn_cast<CastExpr>(&S);
    const auto *If = dyn_cast<IfStmt>(&S);
    if (!isa<Expr, DeclStmt, ReturnStmt>(S) ||
        (Void && Void->getType()->isVoidType()))
      IsDropped |= llvm::is_contained(S.children(), &Call) &&
                   !(If && If->getCond() == &Call);
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
      ExpectsShutdown |= models::meansShutdown(*Name->getDecl());
  });
  return !ExpectsShutdown &&
         (!IsDropped || !Known || Known->From == models::Library::CudaLibrary);
}

static bool empties(const CudaProgram &Whole, const CXXMethodDecl &Method) {
  auto Reaches = [&](models::Role Does) {
    return CallSearch(Whole,
                      [&](const Expr &E, const FunctionDecl &) {
                        const models::Function *Known = Whole.Unit.describe(E);
                        return Known && Known->find(Does);
                      })
        .in(&Method);
  };
  return Reaches(models::Role::Releases) && !Reaches(models::Role::Allocates);
}

/// Whether some function may empty the object before the program ends.
static bool mayBeEmptied(const CudaProgram &Whole, const VarDecl &Object) {
  // The main function of another file may do so.
  if (const CXXRecordDecl *Class = Object.getType()->getAsCXXRecordDecl();
      Class && Object.isExternallyVisible() && !Whole.Calls.hasMain() &&
      llvm::any_of(Class->methods(), [&](const CXXMethodDecl *Each) {
        return Each->getIdentifier() && Each->getAccess() == AS_public &&
               empties(Whole, *Each);
      }))
    return true;
  bool IsEmptied = false;
  auto Scan = [&](const Stmt &S) {
    const auto *Call = dyn_cast<CXXMemberCallExpr>(&S);
    if (!Call || !Call->getMethodDecl() ||
        facts::namedBy(*Call->getImplicitObjectArgument()) !=
            Object.getCanonicalDecl())
      return;
    IsEmptied |=
        Whole.Calls.of(Call->getMethodDecl())
            ? empties(Whole, *Call->getMethodDecl())
            : !Call->getMethodDecl()->isConst() &&
                  llvm::all_of(Call->arguments(), [](const Expr *Each) {
                    return Each->isDefaultArgument();
                  });
  };
  for (const facts::FunctionTraits &Each : Whole.Calls.functions())
    facts::forEachStatement(*Each.Function, Scan);
  return IsEmptied;
}

/// The project's functions that run when an object of this type ends.
static void addFinalizers(QualType Type, const facts::Unit &Unit,
                          SmallVectorImpl<const FunctionDecl *> &Into) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl() ||
      Class->hasTrivialDestructor())
    return;
  if (!Unit.isProjectCode(*Class))
    return Into.push_back(models::ownsAlone(Type)
                              ? models::callOperatorOf(models::deleterOf(Type))
                              : nullptr);
  Into.push_back(Class->getDestructor());
  for (const FieldDecl *Field : Class->fields())
    addFinalizers(Field->getType(), Unit, Into);
}

static void searchStatics(const CudaProgram &Whole, const Decl &D,
                          Findings &Into) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    for (const Decl *Inner : cast<DeclContext>(D).decls())
      searchStatics(Whole, *Inner, Into);
  const auto *Object = dyn_cast<VarDecl>(&D);
  if (!Object || !Object->isThisDeclarationADefinition() ||
      Object->getTLSKind() || Object->getType()->isDependentType())
    return;
  SmallVector<const FunctionDecl *> Finalizers;
  addFinalizers(Object->getType(), Whole.Unit, Finalizers);
  // One whose constructor starts CUDA ends before CUDA does.
  if (Object->getInit() &&
      (Whole.Calls.effectsOf(*Object->getInit()) & facts::UsesCuda))
    return;
  for (const FunctionDecl *Function : Finalizers) {
    CallSearch Search(Whole, [&](const Expr &E, const FunctionDecl &In) {
      return isHeeded(Whole, E, In);
    });
    const Expr *Inside = Search.in(Function);
    if (!Inside || mayBeEmptied(Whole, *Object))
      continue;
    Finding &Made = Into.Made.emplace_back(
        CallOutOfContext{Where::StaticDestructor, nameOfCall(*Inside),
                         Object->getLocation()},
        Inside->getBeginLoc(), Object->getNameAsString());
    Made.Way = std::move(Search.Way);
    return Made.blame(Made.At);
  }
}

void findLateDestructors(const CudaProgram &Whole, Findings &Into) {
  for (const Decl *Each : Whole.Unit.declarations())
    searchStatics(Whole, *Each, Into);
}

} // namespace cudatidy::flow
