// The effects on memory. Where a row could say the same, they are carried out
// as that row would be, so that checkers hear the same events of both.

#include "facts/Call.h"
#include "facts/Syntax.h"
#include "flow/effects/language/ModelRun.h"
#include "flow/engine/Naming.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cudatidy::flow {

namespace {
/// One origin for each buffer and kind, however often a model locates it.
struct LocatedOrigins {
  std::map<std::pair<const Symbol *, std::optional<models::Resource>>, Origin *>
      All;
};

struct Lanes {
  llvm::DenseSet<const Symbol *> All;
};
} // namespace

models::Function ModelRun::describe() const {
  models::Function Described{.From = models::Library::User,
                             .ReturnsStatus = false};
  if (const auto *Construct = dyn_cast_or_null<CXXConstructorDecl>(Call.Callee))
    Described.Name = Construct->getParent()->getName();
  else if (const auto Viewed =
               Call.Site ? facts::asCall(*Call.Site) : std::nullopt)
    Described.Name = Viewed->Name;
  return Described;
}

Argument ModelRun::argumentOf(const Term &Given) {
  return {Given.Source ? Given.Source : Call.Site, read(Given)};
}

const Polynomial *ModelRun::extentOf(const models::Effect &Does,
                                     bool SetsPitch) {
  const Value Rows = read(Does.Rows);
  Value Row = read(Does.Bytes);
  if (const Term Pitch = evaluate(Does.Pitch); Pitch.At) {
    if (SetsPitch)
      M.store(Pitch.At, unknown(M.Ast.getSizeType()));
    Row = read(Pitch);
    if (const Symbol *Chosen = Row.root())
      Chosen->IsPitch = true;
  }
  if (!Row.Number || (Does.Rows && !Rows.Number))
    return nullptr;
  return Does.Rows ? M.Values.multiply(Row.Number, Rows.Number) : Row.Number;
}

static Origin shapeOf(const models::ResourceType &Type, Origin::Source By) {
  return {{.Kind = Type.Kind.value_or(models::Resource::DeviceMemory),
           .IsSideUnknown = !Type.Kind},
          By};
}

void ModelRun::allocate(const models::Effect &Does) {
  using models::Owner;
  if (!Call.Site)
    return;
  // The library hands out again what its dead objects have left.
  if (Does.OwnedBy == Owner::Cache)
    for (const Resource &Each : M.Now.Resources.items())
      if (Each.Is == Life::Owned && Each.ReleasedAt.isValid())
        M.edit(Each.Of).Is = Life::Released;
  Origin Shape = shapeOf(Does.Type, Origin::Source::Container);
  Shape.IsOfFramework = Does.OwnedBy == Owner::Cache;
  if (Does.OwnedBy == Owner::Caller || Does.OwnedBy == Owner::Library) {
    models::Function Allocator = describe();
    models::setAllocated(Allocator, Does.Type);
    Shape.Allocator = &Models.keep(&Does, std::move(Allocator));
    Shape.By = Does.OwnedBy == Owner::Caller ? Origin::Source::Allocator
                                             : Origin::Source::Borrowed;
    // A library reports a failure in a way of its own.
    Shape.IsTested = true;
  }
  if (Call.Into)
    Shape.Name = nameOf(*Call.Into);
  const Value Pointer =
      M.allocate(*Call.Site, Shape, extentOf(Does, true),
                 Does.OwnedBy == Owner::Library ? Life::Alive : Life::Owned);
  const Argument Size = argumentOf(evaluate(Does.Bytes));
  M.raise(Allocation{*Call.Site, *Pointer.root(), nullptr,
                     Does.Bytes ? &Size : nullptr});
  set(Does.Target, {.Is = Pointer});
}

void ModelRun::locate(const models::Effect &Does) {
  const Term Pointer = evaluate(Does.Target);
  const Place *Start = M.Values.target(read(Pointer));
  if (!Start || Start->Root->ViewOf)
    return;
  const Symbol *Root = Start->Root;
  const Origin *Earlier = M.originOf(Root);
  // What the code itself has allocated is known better.
  const Polynomial *Bytes =
      Start->Offset->is(0) && !Start->Parent ? extentOf(Does, false) : nullptr;
  if (Earlier ? !Earlier->IsSideUnknown && !Earlier->IsLocated
              : Root->isObject()) {
    if (Earlier && Earlier->By == Origin::Source::Container && Does.Bytes)
      M.edit(Root).Bytes = Bytes;
    return;
  }
  Origin *&From = M.scratch<LocatedOrigins>().All[{Root, Does.Type.Kind}];
  if (!From) {
    From =
        &M.Origins.emplace_back(shapeOf(Does.Type, Origin::Source::Container));
    From->IsLocated = true;
    From->At = From->InnerAt = Root->Made ? Root->Made->At : At;
    From->IsOfFramework = Does.OwnedBy == models::Owner::Cache;

    From->AskedIn = From->MadeIn = M.Current->Function;
    From->Name = Root->Made && !Root->Made->Name.empty()
                     ? Root->Made->Name
                     : spell(Pointer.Source, M.Ast);
  }

  Resource &Located = M.edit(Root);
  Located.From = From;
  Located.Bytes = Bytes;
}

void ModelRun::release(const models::Effect &Does) {
  const Term Pointer = address(evaluate(Does.Target));
  if (!Pointer.hasValue())
    return;
  if (Call.Site)
    return flow::release(M, *Call.Site, "",
                         Does.Type.Kind != models::Resource::HostMemory,
                         argumentOf(Pointer));
  if (const Resource *Known = M.Now.resource(Pointer.Is.root());
      Known && !Known->isGone())
    M.edit(Known->Of).markReleased(At);
}

/// The members through which a function object's body reaches memory, each with
/// whether it writes there.
static llvm::MapVector<const FieldDecl *, bool>
pointersUsedBy(const CXXMethodDecl &Operator) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *This = nullptr;
  if (Operator.getParent()->isLambda())
    Operator.getParent()->getCaptureFields(Captures, This);
  llvm::MapVector<const FieldDecl *, bool> Used;
  auto Note = [&](const Expr &Access, bool Writes) {
    const std::optional<facts::Unary> Prefix = facts::asUnary(Access);
    if (!isa<ArraySubscriptExpr>(Access) &&
        !(Prefix && Prefix->Opcode == UO_Deref))
      return;
    const ValueDecl *Named = facts::namedBy(*pointerBehind(&Access));
    const FieldDecl *Field = Captures.lookup(Named);
    Field = Field ? Field : dyn_cast_or_null<FieldDecl>(Named);
    if (Field && Field->getParent() == Operator.getParent() &&
        Field->getType()->isPointerType())
      Used[Field] |= Writes;
  };
  facts::forEachStatement(Operator.getBody(), [&](const Stmt &S) {
    if (const auto *Change = dyn_cast<BinaryOperator>(&S);
        Change && Change->isAssignmentOp())
      Note(*Change->getLHS()->IgnoreParens(), true);
    else if (const auto *E = dyn_cast<Expr>(&S))
      Note(*E, false);
  });
  return Used;
}

/// What a lambda's member is made from, or else the whole function object.
static const Expr *capturedName(const Expr *Object, const FieldDecl &Field) {
  const auto *Lambda =
      dyn_cast<LambdaExpr>(Object->IgnoreUnlessSpelledInSource());
  return Lambda ? Lambda->capture_init_begin()[Field.getFieldIndex()] : Object;
}

void ModelRun::touch(const models::Effect &Does) {
  const Term Target = evaluate(Does.Target);
  const auto *Operator =
      dyn_cast_or_null<CXXMethodDecl>(M.Whole.Unit.definition(
          Target.At ? models::callOperatorOf(Target.Type) : nullptr));
  if (!Operator)
    return gather(Does, address(Target));
  for (const auto &[Field, Writes] : pointersUsedBy(*Operator))
    gather({.Does = Writes ? models::Verb::Write : models::Verb::Read,
            .Where = Does.Where},
           {.At = M.Values.member(Target.At, Field),
            .Source = capturedName(Target.Source, *Field)});
}

void ModelRun::gather(const models::Effect &Does, const Term &Pointer) {
  if (!Call.Site || !read(Pointer).root())
    return;
  // What such a library does with the host's own memory is other tools'
  // business.
  if (const Origin *From = M.originOf(read(Pointer).root());
      Lane && !(From && From->isCuda())) {
    if (Does.Does == models::Verb::Write)
      forget({.At = M.target(read(Pointer), Call.Site)});
    return;
  }
  const Term Bytes = evaluate(Does.Bytes);
  if (!Gathered)
    Gathered.emplace(describe(), Invocation{.Site = Call.Site});
  auto &[Described, Given] = *Gathered;
  auto Add = [&](const Term &Each) {
    if (!Each.hasValue())
      return models::NoArgument;
    Given.Arguments.push_back(argumentOf(Each));
    return static_cast<models::Position>(Given.Arguments.size() - 1);
  };
  models::Role Role = models::Role::Uses;
  if (Does.Does != models::Verb::Use)
    Role = Does.Does == models::Verb::Read ? models::Role::Reads
                                           : models::Role::Writes;
  Described.Operands.push_back(
      {Role,
       Add(Pointer),
       Does.Where,
       {Add(Bytes), Add(evaluate(Does.Rows)), Add(evaluate(Does.Pitch))}});
}

void ModelRun::separate(const models::Effect &Does) {
  const Term First = address(evaluate(Does.Target)),
             Second = address(evaluate(Does.Value));
  if (!Call.Site || !First.Is.root() || First.Is.root() != Second.Is.root())
    return;
  const Place *A = M.Values.target(First.Is), *B = M.Values.target(Second.Is);
  const Value Bytes = read(Does.Bytes);
  auto IsWithin = [&](const Place *Low, const Place *High) {
    const Polynomial *Gap = M.Values.subtract(High->Offset, Low->Offset);
    return Bytes.Number && !Low->Parent && !High->Parent &&
           M.rangeOf(Gap).Low >= 0 &&
           M.rangeOf(M.Values.subtract(Bytes.Number, Gap)).Low > 0;
  };
  if (A == B || IsWithin(A, B) || IsWithin(B, A))
    M.raise(Overlap{*Call.Site, argumentOf(First), argumentOf(Second)});
}

/// To CUDA's streams, another library's queue is like a non-blocking one.
Term ModelRun::lane() {
  if (!Call.Site)
    return {};
  const Value Made = M.allocate(*Call.Site,
                                {{.Kind = models::Resource::Stream,
                                  .Flags = models::flags::StreamNonBlocking},
                                 Origin::Source::Borrowed},
                                nullptr, Life::Alive);
  Lane = Made.root();
  M.scratch<Lanes>().All.insert(Lane);
  return {.Is = Made};
}

void ModelRun::wait(const models::Expression &Stream) {
  flush();
  const Value Given = read(Stream);
  if (Stream.Is == models::Expression::Kind::Local && Stream.Name == "lanes")
    editBacklog(M.Now).Queue.eraseIf([&](const Work &Each) {
      return M.scratch<Lanes>().All.contains(Each.Stream);
    });
  else if (Call.Site && !Given.isUndefined())
    waitForStream(M, streamOf(M, Given, *Call.Site));
  else
    waitForEverything(M);
}

void ModelRun::queue(const Term &Stream) {
  flush();
  if (!Call.Site)
    return;
  auto &[Described, Given] =
      Gathered.emplace(describe(), Invocation{.Site = Call.Site});
  Described.When = models::Timing::Queued;
  if (Stream.hasValue()) {
    Described.Operands.push_back({models::Role::Stream, 0});
    Given.Arguments.push_back(argumentOf(Stream));
  }
}

void ModelRun::flush() {
  if (const auto Batch = std::exchange(Gathered, std::nullopt))
    callApi(M, Batch->first, Batch->second);
}

} // namespace cudatidy::flow
