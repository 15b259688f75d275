#include "sweep/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "attune/files.hpp"
#include "sweep/journal.hpp"
#include "sweep/shell.hpp"

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;
using Rows = std::vector<std::vector<std::string>>;

constexpr const char* style = R"(
body { max-width: 1150px; margin: 0 auto; padding: 20px 24px 40px; color: #1c2330;
       background: #f4f5f7; font: 14px / 1.4 system-ui, sans-serif; overflow-wrap: anywhere }
section { background: #fff; border: 1px solid #dfe3e9; border-radius: 8px; padding: 14px 18px; margin: 14px 0 }
h1 { margin: 0 } h2 { margin: 0; font-size: 16px } p { margin: 4px 0 10px; color: #566074 }
.beside { display: flex; flex-wrap: wrap; gap: 8px 28px; align-items: start }
.beside > div { flex: 1 1 380px } figure { margin: 0 } svg { max-width: 100%; height: auto }
figcaption { max-width: 480px; color: #566074; font-size: 12px } a { color: #1971c2 }
table { border-collapse: collapse; width: 100%; margin-bottom: 12px; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: 3px 12px 3px 0; border-bottom: 1px solid #dfe3e9;
         min-width: 4em }
.beside :is(th, td):nth-last-child(-n + 3) { white-space: nowrap; min-width: 0 }
pre { white-space: pre-wrap; background: #f4f5f7; padding: 8px }
.good { color: #237a37 } .bad { color: #c92a2a }
)";

/// `whole` names the file that has any rows which are left out.
std::string table(const Rows& rows, const std::string& whole) {
  constexpr std::size_t most_shown = 100;
  if (rows.size() < 2) return "";
  std::string html = "<table>\n";
  for (std::size_t i = 0; i < std::min(rows.size(), most_shown + 1); ++i) {
    html += "<tr>";
    for (const std::string& cell : rows[i])
      html += fmt::format("<{0}>{1}</{0}>", i == 0 ? "th" : "td", escaped(cell));
    html += "</tr>\n";
  }
  html += "</table>\n";
  if (rows.size() > most_shown + 1)
    html += fmt::format("<p>And {} more, in {}.</p>\n", rows.size() - most_shown - 1, whole);
  return html;
}

std::string section(const std::string& title, const std::string& about, const std::string& html) {
  if (html.empty()) return "";
  return fmt::format("<section>\n<h2>{}</h2>\n<p>{}</p>\n{}</section>\n", escaped(title),
                     escaped(about), html);
}

std::string brief(double number, int digits) {
  return std::isfinite(number) ? fmt::format("{:.{}g}", number, digits) : "";
}

/// Against the last key that is a series of three or more numbers, if there is one.
std::optional<LineFigure> trend_of(const Plan& plan, const SweepResults& results,
                                   const std::string& metric) {
  std::optional<std::size_t> axis;
  for (std::size_t i = 0; i < plan.factors.size(); ++i) {
    const auto& values = plan.factors[i].values;
    const auto is_number = [](const std::string& text) { return parse_number(text).has_value(); };
    if (values.size() >= 3 && std::ranges::all_of(values, is_number)) axis = i;
  }
  if (!axis || results.conditions.size() / plan.factors[*axis].values.size() > most_series)
    return std::nullopt;
  LineFigure figure{metric, results.keys[*axis], metric};
  for (std::size_t condition = 0; condition < results.conditions.size(); ++condition) {
    const auto& values = results.conditions[condition].values;
    std::vector<std::string> others;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i != axis) others.push_back(results.keys[i] + "=" + values[i]);
    }
    const std::string label = join(others, ", ");
    auto& all = figure.series;
    auto series = std::ranges::find(all, label, &LineFigure::Series::label);
    if (series == all.end()) series = all.insert(series, {label, all.size()});
    series->points.push_back(
        {parse_number(values[*axis]).value_or(0), Estimate::of(results.values(metric, condition))});
  }
  for (auto& series : figure.series) std::ranges::sort(series.points, {}, &LineFigure::Point::x);
  return figure;
}

class Page {
 public:
  Page(const Plan& plan, const SweepResults& results) : plan_(plan), results_(results) {}

  std::string heading() const {
    using Status = Run::Status;
    const std::size_t failed = results_.count(Status::failed) + results_.count(Status::interrupted);
    const std::size_t unmet = results_.count(Status::unmet);
    return fmt::format(
        "<h1>{}</h1>\n<p>{}</p>\n<p>Conditions: {}. Seeds: {}. <b class=\"{}\">Of {} runs, {} "
        "failed and {} missed an expectation.</b> Brackets, bars and bands are 95% confidence "
        "intervals of the mean over seeds, by Student's t. Differences are paired by seed, and not "
        "corrected for their number.</p>\n",
        escaped(plan_.sweep.file.stem().string()), escaped(plan_.about), results_.conditions.size(),
        results_.seeds.size(), failed + unmet == 0 ? "good" : "bad", results_.runs.size(), failed,
        unmet);
  }

  std::string verdicts() const {
    Rows rows{{"Of", "Expected", "Found", "Seeds", ""}};
    for (const auto& [subject, expected, estimate, met] : results_.verdicts) {
      rows.push_back({subject, expected, estimate.text(), std::to_string(estimate.count),
                      !met   ? "not in this sweep"
                      : *met ? "met"
                             : "NOT MET"});
    }
    return section("Expectations", "What the scenario expects over a sweep.",
                   table(rows, "the command's output"));
  }

  /// The runs that ended and missed an expectation, or those that did not end.
  std::string troubles(bool have_ended) const {
    Rows rows{{"Run", "Problem", "To see it alone"}};
    for (std::size_t i = 0; i < results_.runs.size(); ++i) {
      const Run& run = results_.runs[i];
      if (run.status == Run::Status::passed || run.has_ended() != have_ended) continue;
      std::vector<std::string> words{"attune", "run", plan_.sweep.file.string(), "--seed",
                                     std::to_string(plan_.seed_of(i))};
      for (const std::string& setting : plan_.checked[plan_.condition_of(i)].set)
        words.insert(words.end(), {"--set", setting});
      rows.push_back({results_.name_of(i), run.error, shell_line(words)});
    }
    return section(have_ended ? "Runs that missed an expectation" : "Failed runs",
                   have_ended ? "They count in every mean." : "They count in no mean.",
                   table(rows, "results.csv"));
  }

  std::string metric(std::size_t index) {
    const auto& [name, help] = results_.metrics[index];
    Rows means{{"Condition", "Mean", "SD", "Runs"}};
    DotFigure dots{name};
    for (std::size_t i = 0; i < results_.conditions.size(); ++i) {
      const std::string& label = results_.conditions[i].label;
      const std::vector<double> values = results_.values(name, i);
      const Estimate estimate = Estimate::of(values);
      means.push_back({label.empty() ? "all" : label, estimate.text(), brief(estimate.deviation, 3),
                       std::to_string(estimate.count)});
      if (i < most_rows) dots.rows.push_back({label, values});
    }
    Rows differences{{"Condition", "Minus", "Difference", "p", "Pairs"}};
    for (const auto& [metric, condition, baseline, estimate] : results_.differences) {
      if (metric != index) continue;
      differences.push_back({results_.conditions[condition].label,
                             results_.conditions[baseline].label, estimate.text(),
                             brief(estimate.p_value(), 2), std::to_string(estimate.count)});
    }
    const auto trend = trend_of(plan_, results_, name);
    const std::string drawn =
        trend ? figure(name, to_svg(*trend)) : figure(name, to_svg(dots), most_rows);
    return section(name, help,
                   fmt::format("<div class=\"beside\">{}<div>{}{}</div></div>\n", drawn,
                               table(means, "summary.csv"), table(differences, "differences.csv")));
  }

  std::string curves(const std::vector<LineFigure>& figures) {
    std::string html;
    for (const LineFigure& curve : figures) html += figure(curve.title, to_svg(curve), most_series);
    return section("Curves", "Means of the runs that reach each point. curves.csv has every run's.",
                   html.empty() ? "" : "<div class=\"beside\">" + html + "</div>\n");
  }

  static std::string provenance(const Value& record) {
    Rows files{{"File", "XXH128"}};
    for (const char* group : {"files", "program"}) {
      for (const Value::Entry& file : record.at(group).entries())
        files.push_back({file.name, file.value.text()});
    }
    return section(
        "To repeat it",
        fmt::format(
            "Attune {}, seeds {}. sweep.json has this record, resolved.json every option of "
            "every condition, and files/ the YAML as it was.",
            record.at("version").text(), record.at("seeds").text()),
        fmt::format("<pre>{}</pre>\n<details><summary>What it read</summary>\n{}</details>\n",
                    escaped(shell_line(record.at("command").texts())), table(files, "sweep.json")));
  }

 private:
  /// Also writes it to a file, with a name that is safe on any system and in a link.
  std::string figure(const std::string& title, const std::string& svg,
                     std::size_t most_conditions = SIZE_MAX) {
    std::string stem;
    for (const char letter : fold_case(title).substr(0, 120)) {
      const bool is_kept =
          (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
      if (is_kept || (!stem.empty() && stem.back() != '-')) stem += is_kept ? letter : '-';
    }
    while (stem.empty() || !stems_.insert(stem).second) stem += '_';
    write_atomically(plan_.sweep.folder / "figures" / (stem + ".svg"), svg);
    const bool is_cut = results_.conditions.size() > most_conditions;
    return fmt::format(
        "<figure>{}<figcaption>{}{} <a href=\"figures/{}.svg\">SVG</a></figcaption></figure>\n",
        svg, escaped(title),
        is_cut ? fmt::format(", in the first {} conditions", most_conditions) : "", stem);
  }

  const Plan& plan_;
  const SweepResults& results_;
  std::set<std::string> stems_;
};

}  // namespace

void write_report(const Plan& plan, const SweepResults& results,
                  const std::vector<LineFigure>& curves, const Value& record) {
  Page page(plan, results);
  std::string body = page.heading() + page.troubles(false) + page.verdicts();
  // Those that the scenario expects something of come first.
  for (const bool is_expected : {true, false}) {
    for (std::size_t i = 0; i < results.metrics.size(); ++i) {
      if (plan.checked.front().expect.contains(results.metrics[i].name) == is_expected)
        body += page.metric(i);
    }
  }
  body += page.curves(curves) + page.troubles(true) + Page::provenance(record);
  write_atomically(plan.sweep.folder / "report.html",
                   fmt::format("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                               "<meta name=\"viewport\" content=\"width=device-width\">\n"
                               "<title>Sweep of {}</title>\n<style>{}</style>\n{}</html>\n",
                               escaped(plan.sweep.file.stem().string()), style, body));
}

}  // namespace attune::sweep
