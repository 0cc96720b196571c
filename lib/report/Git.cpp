// Asks git what has changed.

#include "report/Diff.h"
#include "report/Files.h"
#include "report/Paths.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudatidy::report {

static Expected<std::string> git(StringRef Tree, ArrayRef<StringRef> Command) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("--diff needs git, which is not on PATH");

  SmallString<128> Output;
  SmallString<128> Errors;
  std::error_code Cause = sys::fs::createTemporaryFile("git", "out", Output);
  const FileRemover RemoveOutput(Output);
  if (!Cause)
    Cause = sys::fs::createTemporaryFile("git", "err", Errors);
  const FileRemover RemoveErrors(Errors);
  if (Cause)
    return createStringError("cannot make a temporary file: " +
                             Cause.message());

  std::vector<StringRef> Arguments = {"git", "-C", Tree, "-c",
                                      "core.fsmonitor=false"};
  append_range(Arguments, Command);
  if (sys::ExecuteAndWait(*Program, Arguments, std::nullopt,
                          {StringRef(), Output.str(), Errors.str()}) == 0)
    return readFile(Output);
  const std::string Said = expectedToOptional(readFile(Errors)).value_or("");
  return createStringError("git " + Command.front() +
                           " failed: " + StringRef(Said).split('\n').first);
}

/// Where HEAD left Revision, so that others' later work is not held against it.
static Expected<std::string> branchPoint(StringRef Tree, StringRef Revision) {
  Expected<std::string> Commit =
      git(Tree, {"rev-parse", "--verify", "--end-of-options",
                 Revision.str() + "^{commit}"});
  if (!Commit)
    return createStringError(
        "--diff: '" + Revision + "' does not name one commit of " + Tree +
        " (is the clone shallow?): " + toString(Commit.takeError()));
  const StringRef Id = StringRef(*Commit).trim();
  // A shallow clone may have both ends and not the history between them.
  const std::string Base =
      expectedToOptional(git(Tree, {"merge-base", Id, "HEAD"}))
          .value_or(*Commit);
  return StringRef(Base).trim().str();
}

Expected<Diff> changesSince(StringRef Revision, StringRef Root) {
  const std::string Tree = workTreeOf(Root);
  if (Tree.empty())
    return createStringError("--diff: " + Root + " is not in a git work tree");
  Expected<std::string> Base = branchPoint(Tree, Revision);
  if (!Base)
    return Base.takeError();

  // Each option undoes something that a user's configuration can change.
  Expected<std::string> Patch =
      git(Tree, {"diff", "--unified=0", "--text", "--no-color", "--no-ext-diff",
                 "--no-textconv", "--find-renames", "--submodule=diff",
                 "--src-prefix=a/", "--dst-prefix=b/", *Base, "--"});
  if (!Patch)
    return Patch.takeError();
  Expected<Diff> InTree = parseDiff(*Patch);
  if (!InTree)
    return InTree.takeError();

  Expected<std::string> Untracked =
      git(Tree, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();
  for (const StringRef File : split(*Untracked, '\0'))
    if (!File.empty())
      (*InTree)[File.str()].IsUntracked = true;

  Diff Changed;
  for (auto &[File, Changes] : *InTree)
    Changed[relativePath(absolutePath(File, Tree), Root)] = std::move(Changes);
  return Changed;
}

} // namespace cudatidy::report
