#include "frontend/Preamble.h"
#include "frontend/HeaderScan.h"
#include "frontend/LeadingIncludes.h"
#include "frontend/Paths.h"
#include "memo/Record.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy::frontend {

/// The main file of the layers that belong to no single file.
static constexpr StringRef SharedFile = "/.cuda-tidy/preamble";

static std::string layerPath(size_t Level) {
  return (SharedFile + Twine(Level) + ".pch").str();
}

namespace {

struct Written {
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  std::vector<std::uint64_t> ProjectDeclarations;
  unsigned Counter = 0;
};

class LayerWriter : public PCHGenerator {
public:
  LayerWriter(CompilerInstance &Compiler, Written &Out)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", Out.Buffer, Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Compiler(Compiler), Out(Out) {}

  bool shouldSkipFunctionBody(Decl *D) override { return maySkipBody(*D); }

  bool HandleTopLevelDecl(DeclGroupRef) override {
    return !getDiagnostics().hasErrorOccurred();
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Each user of the layer would load all of these, for diagnostics alone.
    Sema &Parsed = Compiler.getSema();
    Parsed.DeclsToCheckForDeferredDiags.clear();
    Parsed.UnusedLocalTypedefNameCandidates.clear();
    Parsed.UnusedFileScopedDecls.erase(
        Parsed.UnusedFileScopedDecls.begin(nullptr, /*LocalOnly=*/true),
        Parsed.UnusedFileScopedDecls.end());
    PCHGenerator::HandleTranslationUnit(Context);
    Out.Counter = getPreprocessor().getCounterValue();
    if (hasEmittedPCH())
      for (Decl *D : parsedProjectDeclarations(Context))
        Out.ProjectDeclarations.push_back(
            getWriter().getDeclID(D).getRawValue());
  }

private:
  CompilerInstance &Compiler;
  Written &Out;
};

} // namespace

/// Precompiles Text under the name MainFile. The entry has no bulk if that
/// failed.
static CacheEntry build(Compilation &Parse, const SourceFileSystem &Files,
                        StringRef MainFile, StringRef Text) {
  CompilerInstance &Compiler = Parse.compiler();
  FrontendOptions &Frontend = Compiler.getFrontendOpts();
  Frontend.Inputs[0] =
      FrontendInputFile(MainFile, Frontend.Inputs[0].getKind());
  Frontend.ProgramAction = clang::frontend::GeneratePCH;
  Frontend.SkipFunctionBodies = true;
  Compiler.getLangOpts().CompilingPCH = true;
  Compiler.getPreprocessorOpts().WriteCommentListToPCH = false;
  Compiler.getPreprocessorOpts().addRemappedFile(
      MainFile, llvm::MemoryBuffer::getMemBufferCopy(Text, MainFile).release());

  Written Out;
  Parse.run(TU_Prefix,
            [&] { return std::make_unique<LayerWriter>(Compiler, Out); });
  memo::RecordWriter Details;
  Details.number(Out.Counter).number(Out.ProjectDeclarations.size());
  for (std::uint64_t ID : Out.ProjectDeclarations)
    Details.number(ID);
  Details.texts(Parse.problems().MissingHeaders)
      .texts(Parse.problems().StandIns)
      .texts(Files.probedNames());

  Inputs Read = Files.inputs();
  Read.forget(MainFile);
  bool IsUsable = Out.Buffer->IsComplete && Parse.problems().ErrorCount == 0;
  StringRef Bulk(Out.Buffer->Data.data(), Out.Buffer->Data.size());
  return CacheEntry::make(std::move(Read), IsUsable ? Bulk : "",
                          Details.bytes());
}

Preamble::Layer::Layer(CacheEntry Stored) : Entry(std::move(Stored)) {
  memo::RecordReader In(Entry.Details);
  Counter = In.number();
  for (std::uint64_t Left = In.number(); Left > 0; --Left)
    ProjectDeclarations.push_back(In.number());
  MissingHeaders = In.texts();
  StandIns = In.texts();
  SoughtNames = In.texts();
}

void Preamble::prepare(StringRef MainText, bool AddsOwnLayers) {
  PreambleBounds Bounds = findHead(MainText, Invocation.getLangOpts());
  if (addSharedLayer({}))
    addPlannedLayers(MainText.take_front(Bounds.Size));
  if (!AddsOwnLayers || !addLeadingIncludes(MainText))
    return;
  PreambleBounds Covered = covered();
  bool IsWorthwhile =
      MainText.slice(Covered.Size, Bounds.Size).contains("include") ||
      (!What.Flags.ForcedIncludes.empty() &&
       (Layers.empty() || !Layers.back().HasAllFlags));
  if (IsWorthwhile && Bounds.Size >= Covered.Size)
    addLayer(What.File, MainText.take_front(Bounds.Size), Bounds);
}

PreambleBounds Preamble::covered() const {
  return Layers.empty() ? PreambleBounds(0, true) : Layers.back().Covered;
}

void Preamble::keepClearOf(const Repairs &Guesses) {
  auto IsTouched = [&](const Layer &Each) {
    return !Each.ProjectDeclarations.empty() ||
           llvm::any_of(llvm::make_first_range(Guesses.Edits),
                        [&](StringRef Path) {
                          return Each.Entry.Read.contains(Path) ||
                                 (Path == What.File && Each.HasMainText);
                        });
  };
  Layers.erase(llvm::find_if(Layers, IsTouched), Layers.end());
}

bool Preamble::projectHasHeader(StringRef Name) {
  for (const IncludeDirectory &Directory : llvm::concat<const IncludeDirectory>(
           What.Flags.Includes, What.Closure.FoundDirectories)) {
    if (Directory.Option == "-idirafter" ||
        llvm::is_contained(What.Machine.SystemDirectories, Directory.Path))
      continue;
    auto Is = [&](StringRef Relative, PathKind Kind) {
      const std::string Path = joinPath(Directory.Path, Relative);
      const bool Agrees = Store.disk().agreesWith(Path, {Kind});
      if (Agrees)
        Read.note(Path, {Kind});
      return Agrees;
    };
    // A folder named `cuda` hides none of the toolkit's `cuda/…` by itself.
    if (!Is(Name.split('/').first, PathKind::Missing) &&
        !Is(Name, PathKind::Missing) && !Is(Name, PathKind::Directory))
      return true;
  }
  return false;
}

static std::string includesOf(const HeaderNames &Names) {
  std::string Text;
  for (const std::string &Name : Names)
    Text += "#include <" + Name + ">\n";
  return Text;
}

std::string Preamble::keyOfLayers() const {
  memo::RecordWriter Key;
  for (const Layer &Below : Layers)
    Key.number(Below.Entry.BulkHash);
  return Key.bytes();
}

/// The first such layer has the compatibility header.
bool Preamble::addSharedLayer(const HeaderNames &Names) {
  std::vector<std::string> Arguments = What.sharedArguments(Which);
  llvm::append_values(Arguments, "-I", ProbeDirectory.str(), "-");
  memo::RecordWriter Key;
  Key.text("shared").texts(Arguments).texts(Names).text(keyOfLayers());
  Key.texts(What.Machine.SystemDirectories);
  Layer Found(Store.precompiled(Key.bytes(), [&] {
    auto Plain =
        llvm::expectedToOptional(Compilation::invocationFor(Arguments));
    if (!Plain)
      return CacheEntry::make({}, "", "");
    auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>();
    Compilation Parse(**Plain, Files->with(What.sharedAliases()));
    stackOn(Parse, *Files, covered());
    return build(Parse, *Files, (SharedFile + Twine(Layers.size())).str(),
                 includesOf(Names));
  }));
  // It was built without the project's directories, so it holds only if none of
  // them has a header that would have been taken instead.
  if (Found.Entry.Bulk.empty() ||
      llvm::any_of(Found.SoughtNames,
                   [&](StringRef Name) { return projectHasHeader(Name); }))
    return false;
  Read.add(Found.Entry.Read);
  Layers.push_back(std::move(Found));
  return true;
}

/// A plan depends on those that were made before it. It changes no finding.
CacheEntry Preamble::makePlan(StringRef Head) {
  constexpr size_t MaxEarlier = 32;
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>();
  Files->replace(What.File, Head);
  Compilation Unit(Invocation, Files->with(What));
  stackOn(Unit, *Files, covered());
  const HeaderGraph Graph = scanHeaders(Unit, What);

  const std::string Key = "shared headers" + keyOfLayers();
  std::vector<HeaderNames> Earlier;
  if (const std::optional<CacheEntry> Stored = Store.loadResult(Key)) {
    memo::RecordReader In(Stored->Details);
    for (HeaderNames Each; !(Each = In.texts()).empty();)
      Earlier.push_back(Each);
  }
  const HeaderPlan Plan = planHeaders(Graph, Earlier);
  if (!Plan.Shared.empty() && !llvm::is_contained(Earlier, Plan.Shared)) {
    memo::RecordWriter Out;
    Out.texts(Plan.Shared);
    for (const HeaderNames &Each : ArrayRef(Earlier).take_front(MaxEarlier))
      Out.texts(Each);
    Store.storeResult(Key, CacheEntry::make({}, "", Out.bytes()));
  }
  return CacheEntry::make(Files->inputs(), "",
                          memo::RecordWriter()
                              .texts(Plan.Shared)
                              .texts(Plan.Rest)
                              .number(Plan.IsRestOrderFree)
                              .text(Plan.Common)
                              .bytes());
}

void Preamble::addPlannedLayers(StringRef Head) {
  memo::RecordWriter Key;
  Key.text("plan").text(Head).text(What.key(sideOfHeaders()));
  const CacheEntry Plan =
      Store.precompiled(Key.bytes(), [&] { return makePlan(Head); });
  memo::RecordReader In(Plan.Details);
  const HeaderNames Shared = In.texts();
  bool IsAsPlanned = Shared.empty() || addSharedLayer(Shared);
  const HeaderNames Rest = In.texts();
  const bool IsRestOrderFree = In.number() != 0;
  if (!Rest.empty())
    IsAsPlanned &= IsRestOrderFree ? addSharedLayer(Rest)
                                   : addLayer((SharedFile + "-system").str(),
                                              includesOf(Rest), covered(),
                                              /*HasAllFlags=*/false);
  if (const StringRef Common = In.text(); IsAsPlanned && !Common.empty())
    addLayer((SharedFile + "-common").str(),
             ("#include \"" + Common + "\"\n").str(), covered());
}

/// Returns false if they have errors.
bool Preamble::addLeadingIncludes(StringRef MainText) {
  auto IsAlreadyIn = [&](StringRef Name) {
    return What.Lang == Language::Cuda && What.Flags.ForcedIncludes.empty() &&
           !Layers.empty() &&
           llvm::is_contained({"assert.h", "cmath", "cstdlib", "cuda.h",
                               "cuda_runtime.h", "cuda_runtime_api.h", "math.h",
                               "stdio.h", "stdlib.h", "string.h", "time.h"},
                              Name) &&
           !projectHasHeader(Name);
  };
  LeadingIncludes Leading = findLeadingIncludes(MainText, IsAlreadyIn);
  if (Leading.Text.empty())
    return true;
  // Names in quotes are first looked for beside the file that has them.
  std::string File = Leading.AreQuoted
                         ? joinPath(llvm::sys::path::parent_path(What.File),
                                    ".cuda-tidy-preamble")
                         : (SharedFile + "-includes").str();
  return addLayer(File, Leading.Text, {Leading.End, true});
}

bool Preamble::addLayer(StringRef File, StringRef Text, PreambleBounds Covered,
                        bool HasAllFlags) {
  bool HasMainText = File == What.File;
  Command Shared = What;
  Shared.File = File;
  if (!HasAllFlags)
    Shared.Flags.ForcedIncludes.clear();
  memo::RecordWriter Key;
  Key.text("layer")
      .text(Text)
      .text(Shared.key(HasAllFlags ? Which : sideOfHeaders()))
      .text(keyOfLayers());
  Layer Found(Store.precompiled(Key.bytes(), [&] {
    auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>();
    Compilation Parse(Invocation, Files->with(What));
    stackOn(Parse, *Files, HasMainText ? covered() : PreambleBounds(0, true));
    PreprocessorOptions &Options = Parse.compiler().getPreprocessorOpts();
    Options.GeneratePreamble = HasMainText;
    if (!HasAllFlags)
      Options.Includes.clear();
    return build(Parse, *Files, File, Text);
  }));
  if (Found.Entry.Bulk.empty())
    return false;
  Found.HasAllFlags = HasAllFlags;
  Found.HasMainText = HasMainText;
  Found.Covered = Covered;
  Read.add(Found.Entry.Read);
  Layers.push_back(std::move(Found));
  return true;
}

void Preamble::stackOn(Compilation &Parse, SourceFileSystem &Files,
                       PreambleBounds Skipped) const {
  if (Layers.empty())
    return;
  for (auto [Level, Each] : llvm::enumerate(Layers))
    Files.addVirtualFile(layerPath(Level), Each.Entry.Bulk);
  PreprocessorOptions &Options = Parse.compiler().getPreprocessorOpts();
  Options.ImplicitPCHInclude = layerPath(Layers.size() - 1);
  Options.PrecompiledPreambleBytes = {Skipped.Size,
                                      Skipped.PreambleEndsAtStartOfLine};
  // The cache has checked the files, and by their content.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::All;
  // Only the validator would have restored it.
  Options.InitialCounterValue = Layers.back().Counter;
  // Doing any of this again would undo what the headers have done since.
  Options.UsePredefines = false;
  Options.Macros.clear();
  if (Layers.back().HasAllFlags)
    Options.Includes.clear();
}

void Preamble::applyTo(Compilation &Parse, SourceFileSystem &Files) const {
  stackOn(Parse, Files, covered());
  for (const Layer &Each : Layers) {
    Parse.problems().MissingHeaders.insert(Each.MissingHeaders.begin(),
                                           Each.MissingHeaders.end());
    Parse.problems().StandIns.insert(Each.StandIns.begin(),
                                     Each.StandIns.end());
  }
}

std::vector<Decl *>
Preamble::projectDeclarations(CompilerInstance &Compiler) const {
  std::vector<Decl *> Loaded;
  for (auto [Level, Each] : llvm::enumerate(Layers)) {
    ASTReader &Reader = *Compiler.getASTReader();
    serialization::ModuleFile &File =
        *Reader.getModuleManager().lookupByFileName(layerPath(Level));
    for (std::uint64_t ID : Each.ProjectDeclarations)
      if (Decl *D =
              Reader.GetLocalDecl(File, LocalDeclID::get(Reader, File, ID)))
        Loaded.push_back(D);
  }
  return Loaded;
}

} // namespace cudatidy::frontend
