// GitHub's workflow commands and GitLab's Code Quality report.

#include "report/Fingerprint.h"
#include "report/Formats.h"
#include "report/Json.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::report {

static std::string escapeCommand(StringRef Text, StringRef Reserved) {
  std::string Escaped;
  for (const char Each : validUtf8(Text)) {
    if (Reserved.contains(Each))
      Escaped += "%" + toHex(StringRef(&Each, 1));
    else
      Escaped += Each;
  }
  return Escaped;
}

static std::string escapeData(StringRef Text) {
  return escapeCommand(Text, "%\r\n");
}

static std::string escapeProperty(StringRef Text) {
  return escapeCommand(Text, "%\r\n:,");
}

static std::string placeOf(const Location &Where) {
  return Where.File.empty() ? "" : Where.File + ":" + utostr(Where.Line) + ": ";
}

void writeGitHub(const Run &Shown, raw_ostream &Out) {
  for (const Finding &Found : Shown.Findings) {
    // The log shows the message alone, so that names the place as well.
    std::string Message = placeOf(Found.Where) + Found.Message;
    for (const Note &Step : Found.Notes)
      Message += "\n" + placeOf(Step.Where) + "note: " + Step.Message;
    Out << (Found.IsError ? "::error" : "::warning")
        << " file=" << escapeProperty(Found.Where.File)
        << ",line=" << Found.Where.Line << ",col=" << Found.Where.Column
        << ",title=" << escapeProperty(Found.Check)
        << "::" << escapeData(Message) << '\n';
  }
  for (const FileProblem &Problem : Shown.Failed)
    Out << "::error file=" << escapeProperty(Problem.File)
        << ",title=cuda-tidy::"
        << escapeData(Problem.File + " was not analysed: " + Problem.Reason)
        << '\n';
}

static json::Value codeQualityIssue(const Finding &Found, Fingerprints &Names) {
  return json::Object{
      {"description", validUtf8(Found.Message)},
      {"check_name", validUtf8(Found.Check)},
      {"fingerprint", Names.next(Found)},
      {"severity", Found.IsError ? "critical" : "major"},
      {"location",
       json::Object{{"path", validUtf8(Found.Where.File)},
                    {"lines", json::Object{{"begin", Found.Where.Line}}}}}};
}

void writeGitLab(const Run &Shown, raw_ostream &Out) {
  Fingerprints Names;
  json::OStream Json(Out, 2);
  Json.array([&] {
    for (const Finding &Found : Shown.Findings)
      Json.value(codeQualityIssue(Found, Names));
    for (const FileProblem &Problem : Shown.Failed)
      Json.value(codeQualityIssue({.Check = "cuda-tidy",
                                   .Where = {.File = Problem.File, .Line = 1},
                                   .Message = "not analysed: " + Problem.Reason,
                                   .IsError = true},
                                  Names));
  });
  Out << '\n';
}

} // namespace cudatidy::report
