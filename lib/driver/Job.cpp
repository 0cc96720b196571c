#include "driver/Job.h"
#include "frontend/Record.h"
#include "report/Json.h"

using namespace llvm;

namespace cudatidy::driver {

bool fromJSON(const json::Value &Json, Effort &Spent, json::Path Path) {
  json::ObjectMapper Fields(Json, Path);
  return Fields && Fields.map("functions", Spent.Functions) &&
         Fields.map("launches", Spent.Launches) &&
         Fields.map("launchesReached", Spent.LaunchesReached) &&
         Fields.map("solverQueries", Spent.SolverQueries) &&
         Fields.map("solverUnknown", Spent.SolverUnknown) &&
         Fields.map("cutShort", Spent.CutShort) &&
         Fields.map("flowSeconds", Spent.FlowSeconds) &&
         Fields.map("kernelSeconds", Spent.KernelSeconds);
}

static json::Value toJSON(const Effort &Spent) {
  return json::Object{{"functions", Spent.Functions},
                      {"launches", Spent.Launches},
                      {"launchesReached", Spent.LaunchesReached},
                      {"solverQueries", Spent.SolverQueries},
                      {"solverUnknown", Spent.SolverUnknown},
                      {"cutShort", Spent.CutShort},
                      {"flowSeconds", Spent.FlowSeconds},
                      {"kernelSeconds", Spent.KernelSeconds}};
}

// Messages hold file names, which need not be UTF-8 as JSON's strings must.
std::string FileResult::serialize() const {
  std::string Json;
  raw_string_ostream(Json) << json::Value(
      json::Object{{"findings", Findings}, {"effort", toJSON(Spent)}});
  return frontend::RecordWriter()
      .text(Failure)
      .texts(ParseErrors)
      .number(ParseErrorCount)
      .texts(MissingHeaders)
      .texts(Warnings)
      .text(Json)
      .bytes();
}

FileResult FileResult::deserialize(StringRef Bytes) {
  frontend::RecordReader In(Bytes);
  FileResult Result;
  Result.Failure = In.text();
  Result.ParseErrors = In.texts();
  Result.ParseErrorCount = In.number();
  Result.MissingHeaders = In.texts();
  Result.Warnings = In.texts();
  json::Value Json =
      expectedToOptional(json::parse(In.text())).value_or(nullptr);
  json::Path::Root Root;
  json::ObjectMapper Fields(Json, Root);
  if (!Fields || !Fields.map("findings", Result.Findings) ||
      !Fields.map("effort", Result.Spent))
    return {"its worker's answer was cut off"};
  return Result;
}

} // namespace cudatidy::driver
