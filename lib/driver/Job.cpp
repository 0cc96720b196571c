#include "driver/Job.h"
#include "memo/Record.h"
#include "report/Json.h"

using namespace llvm;

namespace cudatidy::driver {

static bool readStatistics(const json::Value &Json, facts::Statistics &Spent,
                           json::Path Path) {
  std::vector<report::LimitReached> Limits;
  json::ObjectMapper Fields(Json, Path);
  const bool IsValid = Fields && Fields.map("limits", Limits) &&
                       Fields.map("functions", Spent.Functions) &&
                       Fields.map("launches", Spent.Launches) &&
                       Fields.map("launchesReached", Spent.LaunchesReached) &&
                       Fields.map("solverQueries", Spent.SolverQueries) &&
                       Fields.map("solverUnknown", Spent.SolverUnknown) &&
                       Fields.map("cutShort", Spent.CutShort) &&
                       Fields.map("tasks", Spent.Tasks) &&
                       Fields.map("tasksRecalled", Spent.TasksRecalled) &&
                       Fields.map("flowSeconds", Spent.FlowSeconds) &&
                       Fields.map("kernelSeconds", Spent.KernelSeconds);
  for (const report::LimitReached &Each : Limits)
    Spent.noteLimit(Each.Limit, Each.Where);
  return IsValid;
}

static json::Value toJSON(const facts::Statistics &Spent) {
  std::vector<report::LimitReached> Limits;
  for (const auto &[Limit, Places] : Spent.Limits)
    for (const std::string &Where : Places)
      Limits.push_back({Limit, "", Where});
  return json::Object{{"limits", Limits},
                      {"functions", Spent.Functions},
                      {"launches", Spent.Launches},
                      {"launchesReached", Spent.LaunchesReached},
                      {"solverQueries", Spent.SolverQueries},
                      {"solverUnknown", Spent.SolverUnknown},
                      {"cutShort", Spent.CutShort},
                      {"tasks", Spent.Tasks},
                      {"tasksRecalled", Spent.TasksRecalled},
                      {"flowSeconds", Spent.FlowSeconds},
                      {"kernelSeconds", Spent.KernelSeconds}};
}

/// An object of LLVM's takes some kilobytes, so each is a text of its own.
template <typename T>
static std::vector<std::string> toTexts(const std::vector<T> &All) {
  std::vector<std::string> Texts;
  for (const T &Each : All)
    raw_string_ostream(Texts.emplace_back()) << json::Value(Each);
  return Texts;
}

template <typename T>
static bool fromTexts(ArrayRef<std::string> Texts, std::vector<T> &All) {
  return all_of(Texts, [&](StringRef Text) {
    return !errorToBool(json::parse<T>(Text).moveInto(All.emplace_back()));
  });
}

// Messages hold file names, which need not be UTF-8 as JSON's strings must.
std::string FileResult::serialize() const {
  std::string Json;
  raw_string_ostream(Json) << toJSON(Spent);
  return memo::RecordWriter()
      .text(Failure)
      .texts(ParseErrors)
      .number(ParseErrorCount)
      .texts(MissingHeaders)
      .texts(StandIns)
      .texts(Warnings)
      .texts(toTexts(Findings))
      .texts(toTexts(Suppressed))
      .text(Json)
      .bytes();
}

FileResult FileResult::deserialize(StringRef Bytes) {
  memo::RecordReader In(Bytes);
  FileResult Result;
  Result.Failure = In.text();
  Result.ParseErrors = In.texts();
  Result.ParseErrorCount = In.number();
  Result.MissingHeaders = In.texts();
  Result.StandIns = In.texts();
  Result.Warnings = In.texts();
  json::Path::Root Root;
  if (!fromTexts(In.texts(), Result.Findings) ||
      !fromTexts(In.texts(), Result.Suppressed) ||
      !readStatistics(
          expectedToOptional(json::parse(In.text())).value_or(nullptr),
          Result.Spent, Root))
    return {"its worker's answer was cut off"};
  return Result;
}

} // namespace cudatidy::driver
