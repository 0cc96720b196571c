// Vectors, arrays, smart pointers and iterators. Each is a
// pointer to its elements and, for a vector, a length.

#include "facts/Syntax.h"
#include "flow/effects/Calls.h"
#include "flow/effects/language/Language.h"
#include "flow/engine/Arithmetic.h"
#include "flow/engine/Naming.h"
#include "flow/engine/Scrutiny.h"
#include "models/Lookup.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::flow {

using models::Class;
using models::Operation;

static bool isVector(Class Kind) {
  return Kind == Class::Vector || Kind == Class::CustomVector;
}

static bool isModelled(const Machine &M, QualType Type) {
  return M.Whole.Unit.api().models().classOf(Type) != nullptr;
}

static Value countOf(Machine &M, Value Count, QualType Element) {
  if (facts::sizeOf(Element, M.Ast) > 1)
    Count.Measures = Measure::Elements;
  return Count;
}

std::optional<Elements> elementsOf(Machine &M, const Place *Container,
                                   QualType Type, const Expr &Named) {
  const Class Kind = models::classify(Type);
  if (Kind == Class::Array && !Type->getAsRecordDecl()->field_empty()) {
    const FieldDecl *Inner = *Type->getAsRecordDecl()->field_begin();
    return elementsOf(M, M.Values.member(Container, Inner), Inner->getType(),
                      Named);
  }
  if (const auto *Array = M.Ast.getAsConstantArrayType(Type))
    return Elements{M.Values.pointerTo(Container),
                    countOf(M, M.Values.number(Array->getSExtSize()),
                            Array->getElementType()),
                    Array->getElementType()};
  const models::ClassModel *Model = M.Whole.Unit.api().models().classOf(Type);
  QualType Element =
      Kind == Class::None ? QualType() : models::elementTypeOf(Type);
  if (Model && llvm::is_contained(Model->Fields, "data") &&
      llvm::is_contained(Model->Fields, "size"))
    Element = models::valueTypeOf(Type);
  if (Element.isNull() || Kind == Class::Array)
    return std::nullopt;
  const Value First =
      M.load(M.Values.member(Container, part::Data), M.Ast.VoidPtrTy);
  const Value Count =
      M.load(M.Values.member(Container, part::Size), M.Ast.getSizeType());
  if (const Symbol *Root = First.root(); Root && Kind == Class::Vector) {
    if (!M.originOf(Root)) {
      Origin &From =
          M.Origins.emplace_back(Origin{.By = Origin::Source::Container});
      const ValueDecl *Declared = facts::namedBy(Named);
      From.At = Declared ? Declared->getLocation() : Named.getBeginLoc();
      From.Name = spell(&Named, M.Ast);
      M.edit(Root).From = &From;
    }
    const Polynomial *Bytes =
        M.Now.binding(M.Values.member(Container, part::Reserved))
            ? nullptr
            : multiply(M, {Count}, {M.sizeOf(Element)}).Number;
    if (M.Now.resource(Root)->Bytes != Bytes)
      M.edit(Root).Bytes = Bytes;
  }
  return Elements{First, countOf(M, Count, Element), Element};
}

static void setPart(Machine &M, const Place *Object, StringRef Part, Value To) {
  M.store(M.Values.member(Object, Part), To);
}

Value addressIn(Machine &M, const Argument &Given) {
  if (models::classify(Given.Source->IgnoreImpCasts()->getType()) ==
      Class::None)
    return valueOf(M, Given);
  return M.load(M.Values.member(M.target(Given.Is, Given.Source), part::Data),
                M.Ast.VoidPtrTy);
}

Value returnAddress(Machine &M, const Invocation &Call, Value Address) {
  if (Call.Into && (models::classify(Call.Site->getType()) != Class::None ||
                    isModelled(M, Call.Site->getType())))
    setPart(M, Call.Into, part::Data, Address);
  return Address;
}

static void readRawRange(Machine &M, const Invocation &Call) {
  for (size_t At = 1; At < Call.Arguments.size(); ++At) {
    const Argument &Begin = Call.Arguments[At - 1], &End = Call.Arguments[At];
    if (Begin.Source->getType()->isPointerType() && !Begin.ByAddress &&
        Begin.Is.root() == End.Is.root())
      access(M, {Call.Site, {pointerIn(Begin.Source), Begin.Is}});
  }
}

static void constructVector(Machine &M, const Invocation &Call, QualType Type) {
  const Class Kind = models::classify(Type);
  const Argument *First = Call.argument(0);
  Value Count =
      First ? M.fresh(Call.Site, M.Ast.getSizeType()) : M.Values.zero();
  const Value Data =
      Kind == Class::CustomVector
          ? M.fresh(Call.Site, M.Ast.VoidPtrTy, 1)
          : M.allocate(*Call.Site, Origin{.By = Origin::Source::Container},
                       nullptr,
                       Kind == Class::Vector ? Life::Owned : Life::Alive);
  if (First && First->Source->getType()->isIntegerType()) {
    Count = valueOf(M, *First);
  } else if (First && isVector(models::classify(First->Source->getType()))) {
    if (const std::optional<Elements> Other =
            elementsOf(M, M.target(First->Is, First->Source),
                       First->Source->getType(), *First->Source)) {
      Count = Other->Count;
      const Place *From = M.target(Other->First, First->Source);
      if (Other->Type->isPointerType())
        M.copyPointers(M.target(Data, Call.Site), From, nullptr);
      else
        M.escapeContents(From);
    }
  } else {
    if (Kind == Class::Vector)
      readRawRange(M, Call);
    for (const Argument &Given : Call.Arguments)
      M.escapeContents(M.target(addressIn(M, Given), Given.Source));
  }
  if (const Argument *Filler = Call.argument(1); Filler && Filler->ByAddress)
    M.escape(Filler->Is);
  // A copy from the device waits for it.
  if (First && isModelled(M, First->Source->IgnoreImpCasts()->getType()))
    waitForEverything(M);
  setPart(M, Call.Into, part::Data, Data);
  setPart(M, Call.Into, part::Size, Count);
}

bool constructLibraryObject(Machine &M, const Invocation &Call, QualType Type) {
  const Class Kind = models::classify(Type);
  if (Kind == Class::Dim3) {
    if (const Argument *First = Call.argument(0); First && First->ByAddress)
      return false;
    for (const auto &[Axis, Field] :
         llvm::enumerate(Type->getAsRecordDecl()->fields())) {
      const Argument *Given = Call.argument(static_cast<int>(Axis));
      M.store(M.Values.member(Call.Into, Field),
              Given ? Given->Is : M.Values.number(1));
    }
  } else if (isVector(Kind)) {
    constructVector(M, Call, Type);
  } else if (Kind == Class::SmartPointer) {
    own(M, Call, Call.Into, Type);
  } else if (Kind == Class::Iterator && Call.argument(0)) {
    setPart(M, Call.Into, part::Data, addressIn(M, Call.Arguments[0]));
  } else {
    if (Kind == Class::Thread)
      startThread(M, Call);
    return false;
  }
  return true;
}

static void append(Machine &M, const Invocation &Call, const Place *Object,
                   const Elements &Held) {
  const Argument *Given = Call.argument(0);
  const Place *End =
      M.target(advance(M, Held.First, Held.Count, Held.Type), Call.Site);
  const CXXRecordDecl *Record = Held.Type->getAsCXXRecordDecl();
  setPart(M, Object, part::Size,
          M.Values.add(M.Values.numberOf(Held.Count), M.Values.number(1)));
  if (Given && Call.Arguments.size() == 1 && Held.Type->isScalarType()) {
    M.store(End, valueOf(M, *Given));
    return;
  }
  if (Given && Record && Record->hasDefinition() &&
      Record->hasTrivialCopyConstructor() &&
      !Record->hasUserDeclaredMoveConstructor() &&
      Given->Source->getType()->getAsCXXRecordDecl() == Record) {
    M.copy(End, M.target(Given->Is, Given->Source), Held.Type);
    if (Record->hasUserDeclaredDestructor())
      M.noteOwnerCopied(*Call.Site, End);
    return;
  }
  if (!Held.Type.isDestructedType() &&
      constructModelled(M, Call, End, Held.Type))
    return;
  if (models::classify(Held.Type) == Class::Thread)
    startThread(M, Call);
  for (const Argument &Each : Call.Arguments) {
    M.escape(Each.Is);
    // A move constructor that we do not run empties its source.
    if (Each.ByAddress && Each.Source->isXValue() &&
        Each.Source->getType()->isRecordType())
      M.clobber(M.target(Each.Is, Each.Source), Each.Source);
  }
}

static std::optional<Value> moveIterator(Machine &M, const Invocation &Call,
                                         const Place *Object,
                                         const Elements &Held) {
  const OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  const Argument *Distance = Call.argument(0);
  if (Operator == OO_PlusPlus) {
    setPart(M, Object, part::Data,
            advance(M, Held.First, M.Values.number(1), Held.Type));
    return returnAddress(M, Call, Call.Into ? Held.First : Call.Self.Is);
  }
  if (Operator == OO_Plus && Distance)
    return returnAddress(
        M, Call, advance(M, Held.First, valueOf(M, *Distance), Held.Type));
  return std::nullopt;
}

static std::optional<Value> change(Machine &M, const Invocation &Call,
                                   const Place *Object, const Elements &Held) {
  const Class Kind = models::classify(Call.SelfType);
  const Argument *First = Call.argument(0);
  const bool Replaces = Kind == Class::SmartPointer &&
                        Call.Callee->getOverloadedOperator() == OO_Equal;
  switch (Replaces ? Operation::Reset : models::operationOf(*Call.Callee)) {
  case Operation::Append:
    append(M, Call, Object, Held);
    return M.fresh(Call.Site);
  case Operation::Resize:
    if (const Argument *Filler = Call.argument(1))
      M.escape(Filler->Is);
    setPart(M, Object, part::Size, First->Is);
    return M.Values.zero();
  case Operation::Clear:
    if (!Held.Type->isScalarType())
      return std::nullopt;
    M.drop(M.target(Held.First, Call.Site)->Root);
    setPart(M, Object, part::Size, M.Values.zero());
    [[fallthrough]];
  case Operation::Reserve:
    setPart(M, Object, part::Reserved, M.Values.zero());
    return M.Values.zero();
  case Operation::Reset:
    disown(M, Object, Call.SelfType, Call.Site->getBeginLoc());
    own(M, Call, Object, Call.SelfType);
    return Call.Self.Is;
  case Operation::Release:
    return giveUpOwnership(M, Object);
  case Operation::ReadRange:
    if (Kind == Class::Vector)
      readRawRange(M, Call);
    return std::nullopt;
  default:
    if (Kind == Class::Iterator)
      return moveIterator(M, Call, Object, Held);
    return std::nullopt;
  }
}

std::optional<Value> callContainer(Machine &M, const Invocation &Call) {
  const Place *Object = M.target(Call.Self.Is, Call.Self.Source);
  const std::optional<Elements> Held =
      elementsOf(M, Object, Call.SelfType, *pointerBehind(Call.Self.Source));
  if (!Held)
    return std::nullopt;
  const Operation Does = models::operationOf(*Call.Callee);

  auto At = [&](Value Index) -> std::optional<Value> {
    return returnAddress(M, Call, advance(M, Held->First, Index, Held->Type));
  };
  const Polynomial *Count = M.Values.numberOf(Held->Count);
  switch (Does) {
  case Operation::Data:
    return returnAddress(M, Call, Held->First);
  case Operation::End:
    return returnAddress(M, Call, advance(M, Held->First, Count, Held->Type));
  case Operation::Size:
    return Held->Count;
  case Operation::Empty:
    return M.Values.isZero(Count);
  case Operation::IsSet:
    return M.Values.logicalNot(M.Values.isZero(testOf(M, Held->First)));
  case Operation::Element:
    return Call.argument(0) ? At(valueOf(M, Call.Arguments[0])) : std::nullopt;
  case Operation::First:
    return At(M.Values.zero());
  case Operation::Last:
    return At(M.Values.add(Count, M.Values.number(-1)));
  default:
    std::optional<Value> Result = change(M, Call, Object, *Held);
    if (Result)
      elementsOf(M, Object, Call.SelfType, *Call.Self.Source);
    return Result;
  }
}

} // namespace cudatidy::flow
