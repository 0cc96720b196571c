// The part of the size checker that compares a size with a type.

#include "facts/Syntax.h"
#include "flow/checkers/Sizes.h"

using namespace clang;

namespace cudatidy::flow {

bool Sizes::isSameCount(const Polynomial *Bytes, QualType Type,
                        const Polynomial *OtherBytes, QualType Other) const {
  return M.Values.multiply(Bytes, M.sizeOf(Other).Number) ==
         M.Values.multiply(OtherBytes, M.sizeOf(Type).Number);
}

/// Whether a type, as we print it, means the same anywhere after its
/// definition.
static bool canBeSpelled(QualType Type) {
  if (const auto *Alias = Type->getAs<TypedefType>())
    return Alias->getDecl()
        ->getDeclContext()
        ->getRedeclContext()
        ->isTranslationUnit();
  if (const TagDecl *Tag = Type->getAsTagDecl())
    return Tag->getIdentifier() && !isa<ClassTemplateSpecializationDecl>(Tag) &&
           Tag->getDeclContext()->getRedeclContext()->isTranslationUnit();
  return Type->isPointerType()
             ? canBeSpelled(Type->getPointeeType())
             : Type->isBuiltinType() || Type->isTemplateTypeParmType();
}

/// Adds the fix that turns a count into bytes.
void Sizes::offerSizeOf(Finding *Made, const Expr &Size, QualType Element,
                        bool IsSure) {
  const StringRef Text = sourceText(Size, M.Ast);
  bool HasSizeOf = false;
  facts::forEachStatement(&Size, [&](const Stmt &S) {
    HasSizeOf |= isa<UnaryExprOrTypeTraitExpr>(S);
  });
  if (HasSizeOf || !canBeSpelled(Element))
    return need(Size);
  const std::optional<facts::Binary> Operator =
      facts::asBinary(*Size.IgnoreImpCasts());
  const bool NeedsParentheses =
      Operator ? Operator->Opcode != BO_Mul
               : isa<ConditionalOperator>(Size.IgnoreImpCasts());
  const std::string Bytes =
      (NeedsParentheses ? "(" + Text.str() + ")" : Text.str()) + " * sizeof(" +
      spell(Element, M.Ast) + ")";
  need(Size, Bytes);
  if (Made)
    offerFix(*Made, Size, Bytes, IsSure);
}

/// The call that first passed a size in bytes on the way to \p In.
static const Frame *outermostGivenBytes(const Frame &In) {
  if (!In.Call || llvm::none_of(In.Given, [](const Passed &Each) {
        return Each.Is.Measures == Measure::Bytes;
      }))
    return nullptr;
  const Frame *Outer = outermostGivenBytes(*In.Caller);
  return Outer ? Outer : &In;
}

Finding *Sizes::reportUnit(UnitError Is, const Expr &Site, const Argument &Size,
                           const Argument &Pointer, QualType Element,
                           bool Fits) {
  if (const Frame *In = Is == UnitError::BytesTwice
                            ? outermostGivenBytes(*M.Current)
                            : nullptr)
    return reportAt(WrongUnit{Is, nameOfCall(*In->Call), "",
                              spell(Element, M.Ast), "", nameOfCall(Site),
                              Site.getBeginLoc()},
                    In->Call->getBeginLoc(), {});
  // The caller is at fault only if the size came from there.
  const bool SizeIsGiven =
      isa_and_present<ParmVarDecl>(facts::namedBy(*Size.Source));
  Finding *Made = report(
      WrongUnit{Is, nameOfCall(Site), spell(Size.Source, M.Ast),
                spell(Element, M.Ast),
                Size.Is.Sized ? spell(QualType(Size.Is.Sized, 0), M.Ast) : ""},
      Site, Pointer, SizeIsGiven ? nullptr : &Site);
  if (Made)
    Made->blame(Made->At);
  if (Is == UnitError::CountForBytes)
    offerSizeOf(Made, *Size.Source, Element, Fits);
  return Made;
}

bool Sizes::findIndirection(const Expr &Site, const Argument &Size,
                            ArrayRef<const Buffer *> Buffers) {
  if (Buffers.size() != 2 || !Size.Is.Sized ||
      Size.Is.Number == M.sizeOf(M.Ast.VoidPtrTy).Number)
    return false;
  const QualType Sized(Size.Is.Sized, 0);
  auto IsSized = [&](QualType Type) {
    return !Type.isNull() && ASTContext::hasSameUnqualifiedType(Type, Sized);
  };
  for (const unsigned End : {0, 1}) {
    const Argument &Given = Buffers[End]->Given;
    const QualType Holder = typedElement(M, pointeeOf(Given));
    if (Holder.isNull() || !IsSized(pointeeOf(Buffers[1 - End]->Given)) ||
        !IsSized(models::classify(Holder) == models::Class::Vector
                     ? models::elementTypeOf(Holder)
                     : Holder->getPointeeType()))
      continue;
    // What was allocated for such elements holds them, whatever its type says.
    if (const Origin *From = M.originOf(Given.Is.root());
        From && From->Sized && Holder->isPointerType() &&
        IsSized(QualType(From->Sized, 0)))
      continue;
    report(NotTheElements{nameOfCall(Site), spell(Sized, M.Ast),
                          spell(Holder, M.Ast)},
           Site, {Given.Source, Given.Is}, &Site);
    return true;
  }
  return false;
}

static const Polynomial *bytesOf(const Machine &M, const Buffer &Whole) {
  const Place *At = M.Values.target(Whole.Given.Is);
  return At ? M.bytesAround(At) : nullptr;
}

/// Whether a size is the number of elements that a buffer was allocated for.
static bool isLengthOf(const Machine &M, const Value &Size, const Buffer &Whole,
                       QualType Element) {
  const Polynomial *Has = bytesOf(M, Whole);
  if (!Has || Size.isBytes() || Size.Measures == Measure::Scaled)
    return false;
  // Four bytes of four floats is one element, not a count.
  const Polynomial *One = M.sizeOf(Element).Number;
  return M.Values.multiply(Size.Number, One) == Has && Size.Number != One;
}

bool Sizes::findWrongUnit(const Expr &Site, const Argument &Size,
                          ArrayRef<const Buffer *> Buffers) {
  // Whether the size counts all of a buffer's elements, but in a smaller type.
  auto IsShort = [&](QualType Element) {
    if (Size.Is.Measures != Measure::Bytes)
      return false;
    const QualType Sized(Size.Is.Sized, 0);
    const std::optional<int64_t> Unit = facts::sizeOf(Sized, M.Ast);
    return Unit > 1 && Unit < facts::sizeOf(Element, M.Ast) &&
           !Size.Is.Number->is(*Unit) &&
           llvm::any_of(
               Buffers,
               [&](const Buffer *Each) {
                 const Polynomial *Has = bytesOf(M, *Each);
                 return Has && isSameCount(Size.Is.Number, Sized, Has, Element);
               });
  };
  std::optional<UnitError> Is;
  const Buffer *Blamed = nullptr;
  for (const Buffer *Each : Buffers) {
    const QualType Pointee = pointeeOf(Each->Given);
    const QualType Element = typedElement(M, Pointee);
    if (Element.isNull()) {
      if (!Pointee.isNull() && facts::sizeOf(Pointee, M.Ast) == 1)
        return false;
      continue;
    }
    std::optional<UnitError> Own = isLengthOf(M, Size.Is, *Each, Element)
                                       ? UnitError::CountForBytes
                                       : wrongUnit(M, Size.Is, Element);
    if (!Own && IsShort(Element))
      Own = UnitError::SizeOfOtherType;
    if (!Own && Size.Is.isBytes())
      return false;
    if (Own && !Is) {
      Is = Own;
      Blamed = Each;
    }
  }
  if (!Is)
    return false;
  const QualType Element = typedElement(M, pointeeOf(Blamed->Given));
  const Polynomial *Bytes =
      M.Values.multiply(Size.Is.Number, M.sizeOf(Element).Number);
  const bool Fits = llvm::none_of(Buffers, [&](const Buffer *Each) {
    const Place *At = M.Values.target(Each->Given.Is);
    return At && overruns(M, *At, Bytes);
  });
  if (Finding *Made = reportUnit(*Is, Site, Size, Blamed->Named, Element, Fits))
    Made->Source = storyOf(M, Blamed->Given.Is.root());
  return true;
}

} // namespace cudatidy::flow
