#include "api/Table.h"
#include "api/Names.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace cudatidy::api {

void setAllocated(Function &Allocator, const ResourceType &Type) {
  Allocator.Kind = Type.Kind;
  Allocator.Noun = Type.Noun;
  Type.ReleasedBy.split(Allocator.ReleasedBy, ' ');
  // Advise the release function of the API that made the allocation.
  auto *Usual = find_if(Allocator.ReleasedBy, [&](StringRef Name) {
    return libraryByPrefix(Name) == Allocator.From;
  });
  if (Usual != Allocator.ReleasedBy.end())
    std::rotate(Allocator.ReleasedBy.begin(), Usual, Usual + 1);
}

Table::Table() {
  addMemoryRows(*this);
  addTransferRows(*this);
  addExecutionRows(*this);
  addLibraryRows(*this);
  addHostRows(*this);
}

const Table &Table::get() {
  static const Table Instance;
  return Instance;
}

const Function *Table::find(StringRef Name, unsigned ArgumentCount) const {
  auto General = Rows.find(Name);
  if (General == Rows.end())
    return nullptr;
  SmallString<64> Key;
  auto Special =
      Rows.find((Name + "/" + Twine(ArgumentCount)).toStringRef(Key));
  return &(Special == Rows.end() ? General : Special)->second;
}

Function &Table::add(StringRef Key, Action Does, Operands Roles) {
  Function &Row = Rows[Key];
  Row.Name = Key.split('/').first;
  Row.From = libraryByPrefix(Key).value_or(Library::Host);
  Row.Does = Does;
  Row.Operands.assign(Roles.begin(), Roles.end());
  Row.ReturnsStatus = Row.isCuda() && Does != Action::DescribeError;
  return Row;
}

Function &Table::queued(StringRef Key, Action Does, Operands Roles) {
  Function &Row = add(Key, Does, Roles);
  Row.When = Timing::Queued;
  return Row;
}

Function &Table::blocking(StringRef Key, Action Does, Operands Roles) {
  Function &Row = add(Key, Does, Roles);
  Row.When = Timing::Blocking;
  return Row;
}

Function &Table::allocator(StringRef Key, const ResourceType &Type,
                           Operands Roles) {
  Function &Row = add(Key, Action::None, Roles);
  setAllocated(Row, Type);
  return Row;
}

Function &Table::release(StringRef Key, Resource Kind) {
  Function &Row = add(Key, Action::None, {rows::releases(0)});
  Row.Kind = Kind;
  return Row;
}

void Table::handle(StringRef Noun, StringRef CreatedBy, StringRef ReleasedBy,
                   Resource Kind) {
  for (StringRef Name : split(CreatedBy, ' '))
    allocator(Name, {Kind, Noun, ReleasedBy}, {rows::allocates(0)});
  for (StringRef Name : split(ReleasedBy, ' '))
    release(Name, Kind);
}

} // namespace cudatidy::api
