// How model files spell the values of enumerations.

#ifndef CUDA_TIDY_MODELS_WORDS_H
#define CUDA_TIDY_MODELS_WORDS_H

#include "models/Model.h"

namespace cudatidy::models {

template <typename Enum>
using Words = llvm::ArrayRef<std::pair<llvm::StringLiteral, Enum>>;

// The argument only chooses the overload.
Words<Verb> wordsFor(Verb);
Words<Fact> wordsFor(Fact);
Words<Owner> wordsFor(Owner);
Words<Rest> wordsFor(Rest);
Words<Entry> wordsFor(Entry);
Words<FieldType> wordsFor(FieldType);
Words<Resource> wordsFor(Resource);
Words<Side> wordsFor(Side);
Words<Role> wordsFor(Role);
Words<Action> wordsFor(Action);
Words<Timing> wordsFor(Timing);
Words<Nature> wordsFor(Nature);
Words<Operation> wordsFor(Operation);

template <typename Enum> llvm::StringRef wordFor(Enum Value) {
  for (const auto &[Word, Meaning] : wordsFor(Value))
    if (Meaning == Value)
      return Word;
  return {};
}

} // namespace cudatidy::models

#endif
