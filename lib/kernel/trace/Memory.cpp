#include "kernel/trace/Tracer.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cudatidy::kernel {

constexpr int64_t GuessedSize = 4;

Scalar Tracer::temporary(const Value &Initial) {
  const Scalar Made = newLocal();
  for (const auto &[Offset, Part] : Initial.Parts)
    Now.store({Made.Object, Offset}, Part);
  return Made;
}

Scalar Tracer::newBuffer(Buffer Made, QualType Element) {
  // A type without a size matters only once the kernel indexes by it.
  const bool HadGuessed = Out.GuessedSizes;
  Made.ElementBytes = sizeOf(Element);
  Out.GuessedSizes = HadGuessed;
  if (!Made.Start)
    Made.Start = Make.constant(0);
  if (!Made.IsPresent)
    Made.IsPresent = Make.constant(1);
  Out.Buffers.push_back(std::move(Made));
  return {static_cast<unsigned>(Out.Buffers.size()), Out.Buffers.back().Start};
}

Scalar Tracer::staticVariable(const VarDecl &Variable) {
  if (auto Found = Statics.find(Variable.getCanonicalDecl());
      Found != Statics.end())
    return Found->second;
  Buffer Made{.Name = Variable.getNameAsString(),
              .IsStatic = true,
              .IsIndexed = Variable.getType()->isArrayType(),
              .MadeAt = Variable.getLocation()};
  QualType Element = Variable.getType();
  if (Variable.hasAttr<CUDASharedAttr>())
    Made.Is = Element->isIncompleteArrayType() ? Buffer::Kind::DynamicShared
                                               : Buffer::Kind::Shared;
  if (Made.Is == Buffer::Kind::DynamicShared)
    Made.Bytes = Under.From ? Host.read(Under.From->SharedBytes) : nullptr;
  else if (const std::optional<int64_t> Size = Layout.sizeOf(Element);
           Size > 0 && !Variable.isInvalidDecl())
    Made.Bytes = Make.constant(*Size);
  while (Element->isArrayType()) {
    Element = elementOf(Element);
    if (const auto *Inner = Unit.context().getAsConstantArrayType(Element))
      Made.InnerExtents.push_back(Inner->getSExtSize());
  }
  const Scalar Address = newBuffer(std::move(Made), Element);
  return Statics[Variable.getCanonicalDecl()] = Address;
}

Scalar Tracer::variable(const ValueDecl &Variable) {
  if (const FieldDecl *Captured = captureOf(*Current->Function, &Variable))
    return member(Current->This, *Captured);
  if (auto Found = Current->Addresses.find(&Variable);
      Found != Current->Addresses.end())
    return Found->second;
  if (const std::optional<BuiltinVariable> Builtin = builtinVariable(Variable))
    return temporary(builtinVector(*Builtin));
  const auto *Static = dyn_cast<VarDecl>(&Variable);
  return Static && !isReference(Static->getType()) &&
                 (!Static->hasLocalStorage() ||
                  Static->hasAttr<CUDASharedAttr>())
             ? staticVariable(*Static)
             : Scalar();
}

Scalar Tracer::offset(Scalar Pointer, Formula Bytes) {
  return {Pointer.Object, Make.add(number(Pointer), Bytes)};
}

Scalar Tracer::member(Scalar Object, const FieldDecl &Field) {
  if (Field.isBitField())
    return {};
  Out.GuessedSizes |= Field.getParent()->isInvalidDecl();
  const Scalar Member = offset(Object, Make.constant(Layout.offsetOf(Field)));
  return isReference(Field.getType())
             ? load(Member, Field.getType(), Field.getLocation()).scalar()
             : Member;
}

Scalar Tracer::self() {
  const FieldDecl *Captured = captureOf(*Current->Function, nullptr);
  if (!Captured)
    return Current->This;
  const Scalar Held = member(Current->This, *Captured);
  return Captured->getType()->isPointerType()
             ? load(Held, Captured->getType(), {}).scalar()
             : Held;
}

// A type that has no size is taken to be that of the buffer's elements.
Formula Tracer::sizeOf(QualType Type, Scalar Within) {
  if (const std::optional<int64_t> Size = Layout.sizeOf(Type))
    return Make.constant(*Size);
  if (!Type.isNull() && Type->isVoidType())
    return Make.constant(1);
  Out.GuessedSizes = true;
  if (const ArrayType *Array =
          Type.isNull() ? nullptr : Type->getAsArrayTypeUnsafe()) {
    Formula Count = nullptr;
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      Count = Make.constant(Fixed->getSExtSize());
    else if (const auto *Open = dyn_cast<DependentSizedArrayType>(Array);
             Open && Open->getSizeExpr())
      Count = value(*Open->getSizeExpr()).scalar().Number;
    return Make.multiply(number({0, Count}),
                         sizeOf(Array->getElementType(), Within));
  }
  if (!Type.isNull() && Type->isRecordType())
    return unknown({});
  return Within.Object != 0 && !Within.isLocal()
             ? Out.Buffers[Within.Object - 1].ElementBytes
             : Make.constant(GuessedSize);
}

Event *Tracer::access(Event::Kind Is, Scalar Address, QualType Type,
                      SourceLocation At) {
  if (Address.Object == 0 || Address.isLocal() || Now.isDead())
    return nullptr;
  const Buffer &Target = Out.Buffers[Address.Object - 1];
  if (Target.Is == Buffer::Kind::Global && !Target.Bytes)
    return nullptr;
  const Formula Bytes = sizeOf(Type, Address);
  Event &Made = emit(Is, At);
  Made.In = Address.Object - 1;
  Made.Offset = number(Address);
  Made.Bytes = Bytes;
  Made.IsVolatile = !Type.isNull() && Type.isVolatileQualified();
  return &Made;
}

Value Tracer::load(Scalar From, QualType Type, SourceLocation At) {
  access(Event::Kind::Read, From, Type, At);
  Value Loaded;
  if (!From.Number || (From.isLocal() && !From.Number->isConstant()))
    return Loaded;
  for (const Leaf &Part : Layout.leavesOf(Type)) {
    const Formula Where = Make.apply(Op::Add, From.Number, Part.Offset);
    Loaded.Parts.emplace_back(
        Part.Offset, From.isLocal()
                         ? Now.load({From.Object, Where->Value})
                         : Scalar{0, Make.data(From.Object, Where, nullptr,
                                               Layout.rangeOf(Part.Type))});
  }
  return Loaded;
}

void Tracer::store(Scalar To, QualType Type, const Value &New,
                   SourceLocation At) {
  if (Event *Made = access(Event::Kind::Write, To, Type, At))
    Made->Stored = New.scalar().Number;
  if (!To.isLocal())
    return;
  if (!To.Number || !To.Number->isConstant())
    return Now.forget(To.Object);
  for (const Leaf &Part : Layout.leavesOf(Type))
    Now.store({To.Object, To.Number->Value + Part.Offset}, New.at(Part.Offset));
}

} // namespace cudatidy::kernel
