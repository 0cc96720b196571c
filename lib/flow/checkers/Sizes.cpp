// Sizes that do not fit the buffer, or the type of its elements.

#include "facts/Syntax.h"
#include "flow/Naming.h"
#include "flow/Reporting.h"
#include "flow/checkers/Checkers.h"

using namespace clang;

namespace cudatidy::flow {

/// The type that a pointer argument points to before it is cast.
static QualType pointeeOf(const Argument &Pointer) {
  const Expr &Bare = *Pointer.Source->IgnoreParenCasts();
  if (Pointer.ByAddress)
    return facts::typeOf(Bare);
  if (std::optional<facts::Unary> Operator = facts::asUnary(Bare);
      Operator && Operator->Opcode == UO_AddrOf)
    return facts::typeOf(*Operator->Operand);
  return facts::elementOf(facts::typeOf(Bare));
}

/// Null for bytes, void and unknown types, which any size fits.
static QualType typedElement(const Machine &M, QualType Pointee) {
  if (Pointee.isNull())
    return {};
  while (Pointee->isArrayType())
    Pointee = facts::elementOf(Pointee);
  return Pointee->isTemplateTypeParmType() ||
                 facts::sizeOf(Pointee, M.Ast).value_or(0) > 1
             ? Pointee
             : QualType();
}

static bool isWholeElements(Machine &M, const Value &Size, int64_t Element) {
  return Size.constant()
             ? Size.Measures == Measure::ScaledBytes
             : M.Values.divideExactly(Size.Number, Element) != nullptr;
}

static std::optional<Fault> unitFault(Machine &M, const Value &Size,
                                      QualType Element) {
  if (Size.Measures == Measure::Elements)
    return Fault::CountForBytes;
  if (Size.Measures != Measure::Bytes && Size.Measures != Measure::ScaledBytes)
    return std::nullopt;
  const QualType Sized(Size.Sized, 0);
  const std::optional<int64_t> Has = facts::sizeOf(Sized, M.Ast);
  const std::optional<int64_t> Needs = facts::sizeOf(Element, M.Ast);
  if (Sized->isPointerType() && !Element->isPointerType()) {
    const bool PointsToElement =
        ASTContext::hasSameUnqualifiedType(Sized->getPointeeType(), Element);
    return PointsToElement ? std::optional(Fault::SizeOfPointer) : std::nullopt;
  }
  if (api::classify(Sized) == api::Class::Vector &&
      api::classify(Element) == api::Class::None)
    return Fault::SizeOfOtherType;
  if (!Has || !Needs || *Has == *Needs || *Has == 1)
    return std::nullopt;
  // Vectors and structs are often moved as arrays of their members, and the
  // other way round, so only like is compared with like.
  const bool AreAlike =
      (Sized->isBuiltinType() &&
       (Element->isBuiltinType() || Element->isPointerType())) ||
      (Sized->isRecordType() && Element->isRecordType() && *Has < *Needs);
  if (!AreAlike || (*Has < *Needs && isWholeElements(M, Size, *Needs)))
    return std::nullopt;
  return Fault::SizeOfOtherType;
}

static void offerSizeOf(Machine &M, Finding &Made, const Expr &Size,
                        QualType Element) {
  const StringRef Text = sourceText(M, Size);
  if (Text.contains("sizeof"))
    return;
  const std::optional<facts::Binary> Operator =
      facts::asBinary(*Size.IgnoreImpCasts());
  const bool NeedsParentheses =
      Operator ? Operator->Opcode != BO_Mul
               : isa<ConditionalOperator>(Size.IgnoreImpCasts());
  addFix(M, Made, Size.getSourceRange(),
         (NeedsParentheses ? "(" + Text.str() + ")" : Text.str()) +
             " * sizeof(" + spell(Element, M.Ast) + ")");
}

static Finding *reportUnit(Machine &M, Fault Is, const Expr &Site,
                           const Argument &Size, const Argument &Buffer,
                           QualType Element) {
  SmallVector<std::string> Words{nameOfCall(Site)};
  if (Is == Fault::CountForBytes)
    Words.push_back(spell(Size.Source, M.Ast));
  Words.push_back(spell(Element, M.Ast));
  if (Is == Fault::SizeOfOtherType)
    Words.push_back(spell(QualType(Size.Is.Sized, 0), M.Ast));
  // The caller is at fault only if the size came from there.
  const bool SizeIsGiven =
      isa_and_present<ParmVarDecl>(facts::namedBy(*Size.Source));
  Finding *Made =
      report(M, Is, Site, Buffer, Words, SizeIsGiven ? nullptr : &Site);
  if (!Made)
    return nullptr;
  Made->Cause = std::to_string(Made->At.getRawEncoding());
  if (Is == Fault::CountForBytes)
    offerSizeOf(M, *Made, *Size.Source, Element);
  return Made;
}

bool checkAllocationSize(Machine &M, const Expr &Site, const Argument &Size,
                         const Argument &Receiver) {
  const QualType Element =
      typedElement(M, facts::elementOf(pointeeOf(Receiver)));
  if (Element.isNull() || !Size.Is.Number)
    return true;
  const std::optional<Fault> Is = unitFault(M, Size.Is, Element);
  if (Is)
    if (Finding *Made = reportUnit(M, *Is, Site, Size, Receiver, Element);
        Made && Made->InnerAt.isInvalid())
      Made->Words.front() = spellTarget(Receiver.Source, M.Ast);
  return !Is;
}

static bool mentions(const Polynomial &P, const Symbol *Wanted) {
  return llvm::any_of(P.Terms, [&](const Monomial &Term) {
    return llvm::is_contained(Term.Factors, Wanted);
  });
}

/// The value of \p P when its one unknown is \p N.
static const Polynomial *evaluate(Pool &Values, const Polynomial &P,
                                  int64_t N) {
  const Polynomial *Sum = Values.number(P.Constant);
  for (const Monomial &Term : P.Terms) {
    const Polynomial *Product = Values.number(Term.Coefficient);
    for (const Symbol *S : Term.Factors)
      Product = Values.multiply(
          Product, S->Is != Symbol::Kind::Operation
                       ? Values.number(N)
                       : Values.apply(S->Op, evaluate(Values, *S->Left, N),
                                      S->Right ? evaluate(Values, *S->Right, N)
                                               : nullptr,
                                      S->Tag));
    Sum = Values.add(Sum, Product);
  }
  return Sum;
}

/// For sizes in one unknown, such as a square or a number of blocks: whether
/// the use is too large for small, odd and large values alike.
static bool exceedsInSamples(Machine &M, const Polynomial &Excess,
                             const Polynomial &Has) {
  if (M.Values.add(&Excess, &Has)->constant())
    return false;
  llvm::SmallPtrSet<const Symbol *, 8> All;
  collectUnknowns(Has, All);
  auto IsLeaf = [](const Symbol *S) {
    return S->Is != Symbol::Kind::Operation;
  };
  if (llvm::count_if(All, IsLeaf) != 1)
    return false;
  collectUnknowns(Excess, All);
  const Symbol *Leaf = *llvm::find_if(All, IsLeaf);
  if (llvm::count_if(All, IsLeaf) != 1 || All.size() > 8 ||
      M.rangeOf(M.Values.number(Leaf)).High != Range::Max)
    return false;
  return llvm::all_of(std::array{256, 1000, 1 << 20, 9'999'991}, [&](int N) {
    return evaluate(M.Values, Excess, N)->constant() > 0;
  });
}

/// Whether a use exceeds a buffer whenever the buffer's dimensions are
/// positive.
static bool exceeds(Machine &M, const Polynomial *End, const Polynomial *Has) {
  const Polynomial *Excess = M.Values.subtract(End, Has);
  const Range Possible = M.rangeOf(Excess);
  if (Possible.Low > 0 || Possible.High <= 0)
    return Possible.Low > 0;
  if (exceedsInSamples(M, *Excess, *Has))
    return true;
  return Excess->Constant >= 0 &&
         llvm::all_of(Excess->Terms, [&](const Monomial &Term) {
           return Term.Coefficient > 0 &&
                  llvm::all_of(Term.Factors, [&](const Symbol *Factor) {
                    return mentions(*Has, Factor) &&
                           Factor->Is != Symbol::Kind::Counter;
                  });
         });
}

/// Whether a use has a whole dimension more than its buffer.
static bool hasExtraFactor(Machine &M, const Polynomial *End,
                           const Polynomial *Has) {
  return !Has->constant() && End->Terms.size() == 1 &&
         llvm::any_of(End->Terms.front().Factors, [&](const Symbol *Factor) {
           const Polynomial *Extra = M.Values.number(Factor);
           return Factor->Declaration && !Factor->IsBlurred &&
                  M.rangeOf(Extra).High > 1 &&
                  M.Values.multiply(Has, Extra) == End;
         });
}

/// Whether a use of unknown length meets a vector that was never sized, or
/// `new T(n)`, on a path with no test that could make the length fit.
static bool wasNeverSized(Machine &M, const Place &At, const Polynomial *End,
                          const Polynomial *Has) {
  const Origin *From = At.Parent ? nullptr : M.originOf(At.Root);
  if (!From || M.Now.Trail || M.rangeOf(End).High != Range::Max)
    return false;
  if (From->By == Origin::Source::Container)
    return Has->is(0);
  return !From->Type.isNull() && From->Type->isArithmeticType() &&
         Has == M.sizeOf(From->Type).Number;
}

static std::string bytesText(const Polynomial &Bytes, StringRef Otherwise) {
  const std::string Text = nameOf(Bytes);
  return Text.empty() ? Otherwise.str()
                      : Text + (Bytes.is(1) ? " byte" : " bytes");
}

/// The finding that already blames the size of this allocation.
static Finding *findingAbout(Machine &M, const Origin &From) {
  for (Finding &Earlier : M.Found.Findings)
    if ((Earlier.At == From.At || Earlier.At == From.InnerAt) &&
        Earlier.Is >= Fault::CountForBytes &&
        Earlier.Is <= Fault::SizeOfOtherType)
      return &Earlier;
  return nullptr;
}

/// Blames the allocation if that is where the wrong size is.
static bool blameAllocation(Machine &M, const Expr &Site, const Origin &From,
                            const Polynomial *Has, const Argument &Size,
                            QualType Element) {
  Finding *Made = findingAbout(M, From);
  const bool IsCount =
      From.SizeArgument && !Element.isNull() && Size.Is.isBytes() &&
      !From.IsSizedInBytes &&
      M.Values.multiply(Has, M.sizeOf(Element).Number) == Size.Is.Number;
  if (!Made && IsCount) {
    Made = reportAt(M, Fault::CountForBytes, From.At, From,
                    {"'" + From.Allocator->Name.str() + "'",
                     spell(From.SizeArgument, M.Ast), spell(Element, M.Ast)});
    if (Made && From.At == From.InnerAt)
      offerSizeOf(M, *Made, *From.SizeArgument, Element);
  }
  const bool IsOtherType =
      From.Sized && From.Allocator && !Element.isNull() && Size.Is.isBytes() &&
      M.Values.multiply(Has, M.sizeOf(Element).Number) ==
          M.Values.multiply(Size.Is.Number,
                            M.sizeOf(QualType(From.Sized, 0)).Number) &&
      Has != Size.Is.Number;
  if (!Made && IsOtherType)
    Made =
        reportAt(M, Fault::SizeOfOtherType, From.At, From,
                 {"'" + From.Allocator->Name.str() + "'", spell(Element, M.Ast),
                  spell(QualType(From.Sized, 0), M.Ast)});
  if (Made && llvm::none_of(Made->Notes, [](const Note &Told) {
        return StringRef(Told.Text).ends_with("past its end");
      }))
    Made->Notes.push_back(
        {Site.getBeginLoc(), nameOfCall(Site) + " then goes past its end"});
  return Made || IsCount || IsOtherType;
}

static bool checkFits(Machine &M, const Expr &Site, const Argument &Size,
                      const Argument &Buffer, const Polynomial *Extent) {
  const Place *At = M.Values.target(Buffer.Is);
  const Polynomial *Has = At ? M.bytesAround(At) : nullptr;
  if (!Has || !Extent)
    return true;
  const Polynomial *End = M.Values.add(At->Offset, Extent);
  if (!exceeds(M, End, Has) && !hasExtraFactor(M, End, Has) &&
      !wasNeverSized(M, *At, End, Has))
    return true;
  const Origin *From = At->Parent ? nullptr : M.originOf(At->Root);
  if (From)
    From->IsSizeBlamed = true;
  if (From && blameAllocation(M, Site, *From, Has, Size,
                              typedElement(M, pointeeOf(Buffer))))
    return false;
  const std::string Wanted = bytesText(*End, ""), There = bytesText(*Has, "");
  const bool AreNamed = !Wanted.empty() && !There.empty();
  if (Finding *Made = report(
          M, Fault::TooLarge, Site, {pointerIn(Buffer.Source), Buffer.Is},
          {nameOfCall(Site),
           AreNamed ? "it needs " + Wanted + ", and the buffer has " + There
                    : "'" + spell(Size.Source, M.Ast) +
                          "' is more than the buffer holds"})) {
    Made->Cause = std::to_string(Made->At.getRawEncoding());
    noteOrigin(M, *Made, At->Root);
  }
  return false;
}

static const Polynomial *bytesOf(Machine &M, const Argument &Buffer) {
  const Place *At = M.Values.target(Buffer.Is);
  return At ? M.bytesAround(At) : nullptr;
}

/// Whether a size is the number of elements that a buffer was allocated for.
static bool isLengthOf(Machine &M, const Argument &Size, const Argument &Buffer,
                       QualType Element) {
  const Polynomial *Has = bytesOf(M, Buffer);
  if (!Has || Size.Is.isBytes() || Size.Is.Measures == Measure::Scaled)
    return false;
  // Four bytes of four floats is one element, not a count.
  const Polynomial *One = M.sizeOf(Element).Number;
  return M.Values.multiply(Size.Is.Number, One) == Has && Size.Is.Number != One;
}

/// Whether a size counts all of a buffer's elements, but in a smaller type.
static bool isLengthInOtherType(Machine &M, const Value &Size,
                                const Polynomial *Has, QualType Element) {
  if (!Has || Size.Measures != Measure::Bytes)
    return false;
  const QualType Sized(Size.Sized, 0);
  const Polynomial *Unit = M.sizeOf(Sized).Number;
  return facts::sizeOf(Sized, M.Ast) > 1 &&
         facts::sizeOf(Sized, M.Ast) < facts::sizeOf(Element, M.Ast) &&
         Size.Number != Unit &&
         M.Values.multiply(Size.Number, M.sizeOf(Element).Number) ==
             M.Values.multiply(Has, Unit);
}

/// False if one end of a copy is a pointer or a vector that leads to the
/// elements, as with a table of rows, or an `&` too many.
static bool checkIndirection(Machine &M, const Expr &Site, const Argument &Size,
                             ArrayRef<Argument> Buffers) {
  if (Buffers.size() != 2 || !Size.Is.Sized ||
      Size.Is.Number == M.sizeOf(M.Ast.VoidPtrTy).Number)
    return true;
  const QualType Sized(Size.Is.Sized, 0);
  auto IsSized = [&](QualType Type) {
    return !Type.isNull() && ASTContext::hasSameUnqualifiedType(Type, Sized);
  };
  for (const unsigned End : {0, 1}) {
    const QualType Holder = typedElement(M, pointeeOf(Buffers[End]));
    if (Holder.isNull() || !IsSized(pointeeOf(Buffers[1 - End])) ||
        !IsSized(api::classify(Holder) == api::Class::Vector
                     ? api::elementTypeOf(Holder)
                     : Holder->getPointeeType()))
      continue;
    report(
        M, Fault::NotTheElements, Site, {Buffers[End].Source, Buffers[End].Is},
        {nameOfCall(Site), spell(Sized, M.Ast), spell(Holder, M.Ast)}, &Site);
    return false;
  }
  return true;
}

static bool checkUnit(Machine &M, const Expr &Site, const Argument &Size,
                      ArrayRef<Argument> Buffers) {
  std::optional<Fault> Is;
  const Argument *Blamed = nullptr;
  auto IsShort = [&](QualType Element) {
    return llvm::any_of(Buffers, [&](const Argument &Each) {
      return isLengthInOtherType(M, Size.Is, bytesOf(M, Each), Element);
    });
  };
  for (const Argument &Buffer : Buffers) {
    const QualType Pointee = pointeeOf(Buffer);
    const QualType Element = typedElement(M, Pointee);
    if (Element.isNull()) {
      if (!Pointee.isNull() && facts::sizeOf(Pointee, M.Ast) == 1)
        return true;
      continue;
    }
    std::optional<Fault> Own = isLengthOf(M, Size, Buffer, Element)
                                   ? Fault::CountForBytes
                                   : unitFault(M, Size.Is, Element);
    if (!Own && IsShort(Element))
      Own = Fault::SizeOfOtherType;
    if (!Own && Size.Is.isBytes())
      return true;
    if (Own && !Is) {
      Is = Own;
      Blamed = &Buffer;
    }
  }
  if (Is)
    if (Finding *Made = reportUnit(M, *Is, Site, Size,
                                   {pointerIn(Blamed->Source), Blamed->Is},
                                   typedElement(M, pointeeOf(*Blamed))))
      noteOrigin(M, *Made, Blamed->Is.root());
  return !Is;
}

bool checkPitch(Machine &M, const Expr &Site, const Argument &Buffer,
                const Argument &Pitch, Value Row, Value Rows) {
  // A row of a multiple of this many bytes gets no padding on today's devices.
  constexpr int64_t Alignment = 512;
  const Place *At = M.Values.target(Buffer.Is);
  const Symbol *Given = Pitch.Is.root();
  if (!At || !Given || !Given->IsPitch || !Row.Number || !Rows.Number ||
      Row.root() == Given || Rows.Number->is(1) ||
      M.Values.divideExactly(Row.Number, Alignment) ||
      M.bytesAround(At) != M.Values.multiply(Row.Number, Rows.Number))
    return true;
  if (Finding *Made =
          report(M, Fault::PitchOfOtherBuffer, Site,
                 {pointerIn(Buffer.Source), Buffer.Is},
                 {nameOfCall(Site), spell(Pitch.Source, M.Ast)}, &Site))
    noteOrigin(M, *Made, At->Root);
  return false;
}

void checkFillOrder(Machine &M, const Expr &Site, const Argument &Buffer,
                    const Argument &Filler, const Argument &Size) {
  if (isa<IntegerLiteral>(Size.Source->IgnoreParenImpCasts()) &&
      Size.Is.isZero() && Filler.Is.isBytes())
    report(M, Fault::FillSwapped, Site, {pointerIn(Buffer.Source), Buffer.Is},
           {nameOfCall(Site)}, &Site);
}

void checkSize(Machine &M, const Expr &Site, const Argument &Size,
               ArrayRef<Argument> Buffers, ArrayRef<const Polynomial *> Extents,
               bool ChecksUnit) {
  if (!Size.Is.Number ||
      (ChecksUnit && !(checkIndirection(M, Site, Size, Buffers) &&
                       checkUnit(M, Site, Size, Buffers))))
    return;
  for (const auto &[Buffer, Extent] : llvm::zip(Buffers, Extents))
    if (!checkFits(M, Site, Size, Buffer, Extent))
      return;
}

} // namespace cudatidy::flow
