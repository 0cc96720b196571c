#include "frontend/Preamble.h"
#include "frontend/Paths.h"
#include "frontend/Record.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cudatidy::frontend {

static constexpr StringRef SharedPath = "/.cuda-tidy/shared.pch";
static constexpr StringRef OwnPath = "/.cuda-tidy/own.pch";
static constexpr StringRef EmptyFile = "/.cuda-tidy/empty";

namespace {

struct Written {
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  std::vector<std::uint64_t> ProjectDeclarations;
};

class LayerWriter : public PCHGenerator {
public:
  LayerWriter(CompilerInstance &Compiler, Written &Out)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", Out.Buffer, Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Out(Out) {}

  bool shouldSkipFunctionBody(Decl *D) override { return maySkipBody(*D); }

  bool HandleTopLevelDecl(DeclGroupRef) override {
    return !getDiagnostics().hasErrorOccurred();
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    PCHGenerator::HandleTranslationUnit(Context);
    if (hasEmittedPCH())
      for (Decl *D : parsedProjectDeclarations(Context))
        Out.ProjectDeclarations.push_back(
            getWriter().getDeclID(D).getRawValue());
  }

private:
  Written &Out;
};

} // namespace

/// Precompiles Text as the main file. The entry has no bulk if that failed.
static CacheEntry build(Compilation &Parse, const SourceFileSystem &Files,
                        StringRef Text) {
  CompilerInstance &Compiler = Parse.compiler();
  FrontendOptions &Frontend = Compiler.getFrontendOpts();
  std::string MainFile = Frontend.Inputs[0].getFile().str();
  Frontend.ProgramAction = clang::frontend::GeneratePCH;
  Frontend.SkipFunctionBodies = true;
  Compiler.getLangOpts().CompilingPCH = true;
  Compiler.getPreprocessorOpts().WriteCommentListToPCH = false;
  Compiler.getPreprocessorOpts().addRemappedFile(
      MainFile, llvm::MemoryBuffer::getMemBufferCopy(Text, MainFile).release());

  Written Out;
  Parse.run(TU_Prefix,
            [&] { return std::make_unique<LayerWriter>(Compiler, Out); });
  RecordWriter Details;
  Details.number(Out.ProjectDeclarations.size());
  for (std::uint64_t ID : Out.ProjectDeclarations)
    Details.number(ID);
  Details.texts(Parse.problems().MissingHeaders).texts(Files.probedNames());

  Inputs Read = Files.inputs();
  Read.forget(MainFile);
  bool IsUsable = Out.Buffer->IsComplete && Parse.problems().ErrorCount == 0;
  StringRef Bulk(Out.Buffer->Data.data(), Out.Buffer->Data.size());
  return CacheEntry::make(std::move(Read), IsUsable ? Bulk : "",
                          Details.bytes());
}

Preamble::Layer::Layer(CacheEntry Stored) : Entry(std::move(Stored)) {
  RecordReader In(Entry.Details);
  for (std::uint64_t Left = In.number(); Left > 0; --Left)
    ProjectDeclarations.push_back(In.number());
  MissingHeaders = In.texts();
  SoughtNames = In.texts();
}

Preamble::Preamble(const Command &What, Side Which,
                   const CompilerInvocation &Invocation, StringRef MainText,
                   Cache &Store) {
  prepareShared(What, Which, Store);
  prepareOwn(What, Which, Invocation, MainText, Store);
}

void Preamble::prepareShared(const Command &What, Side Which, Cache &Store) {
  std::vector<std::string> Arguments = What.sharedArguments(Which);
  llvm::append_values(Arguments, "-I", ProbeDirectory.str(), "-");
  RecordWriter Key;
  Key.text("shared").texts(Arguments).texts(What.Machine.SystemDirectories);
  Layer Found(Store.loadOrMake(Key.bytes(), [&] {
    auto Invocation =
        llvm::expectedToOptional(Compilation::invocationFor(Arguments));
    if (!Invocation)
      return CacheEntry::make({}, "", "");
    FrontendInputFile &Input = (*Invocation)->getFrontendOpts().Inputs[0];
    Input = FrontendInputFile(EmptyFile, Input.getKind());
    auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>();
    Files->addVirtualFile(EmptyFile, "");
    Compilation Parse(**Invocation, Files->with(What.sharedAliases()));
    return build(Parse, *Files, "");
  }));
  if (Found.Entry.Bulk.empty())
    return;

  // It was built without the project's directories, so it holds only if none of
  // them has a header that would have been taken instead.
  for (const IncludeDirectory &Directory : llvm::concat<const IncludeDirectory>(
           What.Flags.Includes, What.Closure.FoundDirectories)) {
    if (Directory.Option == "-idirafter" ||
        llvm::is_contained(What.Machine.SystemDirectories, Directory.Path))
      continue;
    for (const std::string &Name : Found.SoughtNames) {
      std::string Path = joinPath(Directory.Path, Name);
      if (!Store.disk().agreesWith(Path, {PathKind::Missing}))
        return;
      Found.Entry.Read.note(Path, {PathKind::Missing});
    }
  }
  Shared = std::move(Found);
}

void Preamble::prepareOwn(const Command &What, Side Which,
                          const CompilerInvocation &Invocation,
                          StringRef MainText, Cache &Store) {
  PreambleBounds Bounds =
      Lexer::ComputePreamble(MainText, Invocation.getLangOpts());
  StringRef Text = MainText.take_front(Bounds.Size);
  if (!Text.contains("include") && Shared && What.Flags.ForcedIncludes.empty())
    return;

  RecordWriter Key;
  Key.text("own").text(Text).texts(What.arguments(Which));
  Key.texts(What.Machine.SystemDirectories);
  Key.texts(llvm::to_vector(llvm::make_second_range(What.Closure.Aliases)));
  Key.number(Shared ? Shared->Entry.BulkHash : 0);
  Layer Found(Store.loadOrMake(Key.bytes(), [&] {
    auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>();
    Compilation Parse(Invocation, Files->with(What.aliases()));
    applyTo(Parse, *Files);
    Parse.problems().MissingHeaders.clear();
    Parse.compiler().getPreprocessorOpts().GeneratePreamble = true;
    return build(Parse, *Files, Text);
  }));
  if (Found.Entry.Bulk.empty())
    return;
  Own = std::move(Found);
  OwnBounds = Bounds;
}

void Preamble::applyTo(Compilation &Parse, SourceFileSystem &Files) const {
  for (auto [Each, Path] :
       {std::pair(&Shared, SharedPath), std::pair(&Own, OwnPath)}) {
    if (!*Each)
      continue;
    Files.addVirtualFile(Path, (*Each)->Entry.Bulk);
    Parse.resumeFrom(Path, OwnBounds);
    Parse.problems().MissingHeaders.insert((*Each)->MissingHeaders.begin(),
                                           (*Each)->MissingHeaders.end());
  }
}

std::vector<Decl *>
Preamble::projectDeclarations(CompilerInstance &Compiler) const {
  std::vector<Decl *> Loaded;
  if (!Own)
    return Loaded;
  ASTReader &Reader = *Compiler.getASTReader();
  serialization::ModuleFile &Top = Reader.getModuleManager().getPrimaryModule();
  for (std::uint64_t ID : Own->ProjectDeclarations)
    if (Decl *D = Reader.GetLocalDecl(Top, LocalDeclID::get(Reader, Top, ID)))
      Loaded.push_back(D);
  return Loaded;
}

void Preamble::addInputsTo(Inputs &All) const {
  if (Shared)
    All.add(Shared->Entry.Read);
  if (Own)
    All.add(Own->Entry.Read);
}

} // namespace cudatidy::frontend
