#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "attune/spreadsheet.hpp"
#include "attune/training.hpp"
#include "cli/columns.hpp"
#include "cli/command.hpp"

namespace attune::cli {

Status train(const Call& call) {
  const Model model = attune::train(call.registry, call.text("TYPE"), call.text("data"),
                                    call.text("out"), call.settings());
  call.console.out << "Wrote " << call.text("out") << "\n" << outline(model.facts);
  return success;
}

Status predict(const Call& call) {
  const Settings settings = call.settings();
  const bool is_stream = call.has("stream");
  const bool is_for_spreadsheet = call.has("spreadsheet");
  bool has_warned = false;
  const auto print_row = [&](std::vector<std::string> row) {
    for (std::string& text : row) {
      if (is_for_spreadsheet) {
        text = spreadsheet_text(text);
      } else if (spreadsheet_text(text) != text && !std::exchange(has_warned, true)) {
        settings.work.notice(fmt::format(
            "A spreadsheet would take '{}' for a formula. Add --spreadsheet to open this in one.",
            text));
      }
    }
    call.console.out << csv_line(row);
  };
  bool has_header = false;
  const auto print_header = [&](const std::vector<Value::Entry>& extra_columns) {
    if (std::exchange(has_header, true)) return;
    std::vector<std::string> names{"id", "label", "confidence", "accepted"};
    if (is_stream) names.emplace_back("time");
    for (const Value::Entry& column : extra_columns) names.push_back(column.name);
    print_row(std::move(names));
  };
  const auto print = [&](const Answer& answer) {
    print_header(answer.extra_columns);
    std::vector<std::string> row{answer.id, answer.label, fmt::format("{:.4f}", answer.confidence),
                                 answer.accepted ? "true" : "false"};
    if (is_stream) row.push_back(answer.time ? fmt::format("{:.12g}", *answer.time) : "");
    for (const Value::Entry& column : answer.extra_columns) {
      row.push_back(column.value.is_null() ? "" : column.value.text());
    }
    print_row(std::move(row));
  };
  attune::predict(call.registry, call.text("MODEL"),
                  {call.text("data"), is_stream, settings.work, print}, settings.set);
  print_header({});
  return success;
}

}  // namespace attune::cli
