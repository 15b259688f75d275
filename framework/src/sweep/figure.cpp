#include "sweep/figure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "attune/value.hpp"
#include "config/json.hpp"

namespace attune::sweep {
namespace {

/// Okabe and Ito's, which readers with any colour vision can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000", "#999999"};
constexpr double width = 480;
constexpr double margin = 16;
constexpr double line_height = 16;
constexpr std::size_t longest_label = 72;

/// A linear scale with round ticks, that holds every value shown to it.
class Axis {
 public:
  void include(double value) {
    if (!std::isfinite(value)) return;
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }
  void include(const Estimate& estimate) {
    for (const double value : {estimate.mean, estimate.low, estimate.high}) include(value);
  }

  /// Lays it between two positions on the page, and returns its ticks.
  std::vector<double> lay(double from, double to) {
    if (low_ > high_) low_ = high_ = 0;
    if (high_ - low_ <= 1e-9 * std::abs(high_)) {
      const double reach = high_ == 0 ? 1 : std::abs(high_) / 10;
      low_ -= reach;
      high_ += reach;
    }
    const double room = high_ / 25 - low_ / 25;
    low_ -= room;
    high_ += room;
    const double rough = high_ / 7 - low_ / 7;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double share = rough / power;
    const double step = power * (share > 5 ? 10 : share > 2 ? 5 : share > 1 ? 2 : 1);
    const double first = std::ceil(low_ / step);
    const double last = std::floor(high_ / step);
    std::vector<double> ticks;
    for (int i = 0; first + i <= last; ++i) ticks.push_back((first + i) * step + 0.0);
    from_ = from;
    to_ = to;
    return ticks;
  }

  double operator()(double value) const {
    return std::lerp(from_, to_, (value - low_) / (high_ - low_));
  }

 private:
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
  double from_ = 0;
  double to_ = 0;
};

std::string text_at(double x, double y, const std::string& text, const char* anchor = "start") {
  const std::string shown = fmt::format("{:.{}}", text, longest_label);
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}{}</text>)"
                     "\n",
                     x, y, anchor, escaped(shown), shown == text ? "" : "…");
}

std::string line(double x1, double y1, double x2, double y2, const std::string& stroke) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)"
                     "\n",
                     x1, y1, x2, y2, stroke);
}

std::string dot(double x, double y, double radius, const char* colour, double opacity = 1) {
  return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" fill-opacity="{}"/>)"
                     "\n",
                     x, y, radius, colour, opacity);
}

const char* colour_of(std::size_t style) { return colours.at(style % colours.size()); }

std::string stroke_of(std::size_t style) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="1.8"{})", colour_of(style),
                     style < colours.size() ? "" : R"( stroke-dasharray="5 3")");
}

constexpr const char* grid_stroke = R"(stroke="#e3e3e3")";

/// Takes 40 below `bottom`.
std::string x_axis(Axis& axis, double left, double top, double bottom, const std::string& label) {
  const double right = width - 2 * margin;
  std::string svg;
  for (const double tick : axis.lay(left, right)) {
    svg += line(axis(tick), top, axis(tick), bottom, grid_stroke) +
           text_at(axis(tick), bottom + line_height, fmt::format("{:.10g}", tick), "middle");
  }
  return svg + line(left, bottom, right, bottom, R"(stroke="#444")") +
         text_at((left + right) / 2, bottom + 34, label, "middle");
}

std::string sheet(double height, const std::string& title, const std::string& content) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#111" role="img">)"
      "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      width, height, escaped(title), content);
}

std::string draw(const LineFigure::Series& series, const Axis& x, const Axis& y) {
  constexpr std::size_t most_marked = 20;
  const auto vertex = [&](double position, double value) {
    return fmt::format("{:.1f},{:.1f} ", x(position), y(value));
  };
  std::string means;
  std::string band;
  std::string marks;
  for (const auto& [position, estimate] : series.points) {
    if (estimate.count == 0) continue;
    means += vertex(position, estimate.mean);
    if (estimate.count > 1)
      band = vertex(position, estimate.high) + band + vertex(position, estimate.low);
    if (series.points.size() <= most_marked)
      marks += dot(x(position), y(estimate.mean), 3, colour_of(series.style));
  }
  return fmt::format(
      "<polygon points=\"{}\" fill=\"{}\" fill-opacity=\"0.18\"/>\n"
      "<polyline points=\"{}\" {}/>\n{}",
      band, colour_of(series.style), means, stroke_of(series.style), marks);
}

}  // namespace

std::string escaped(std::string_view text) {
  // XML allows neither control characters nor bytes that are not UTF-8. JSON replaces the latter.
  const std::string valid = parse_json(json_string(text), {}).text();
  std::string safe;
  for (const char letter : valid) {
    if (std::string_view("<>&\"'").contains(letter)) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      safe += letter != '\n' && static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return safe;
}

std::string to_svg(const DotFigure& figure) {
  constexpr double row_height = 40;
  constexpr std::size_t most_dots = 200;
  Axis x;
  for (const DotFigure::Row& row : figure.rows) {
    x.include(Estimate::of(row.values));
    for (const double value : row.values) x.include(value);
  }
  const double bottom = margin + row_height * static_cast<double>(figure.rows.size());
  std::string svg = x_axis(x, 2 * margin, margin, bottom, figure.x_label);
  double y = margin + 26;
  for (const auto& [label, values] : figure.rows) {
    svg += text_at(2 * margin + 4, y - 14, label);
    for (std::size_t i = 0; i < std::min(values.size(), most_dots); ++i) {
      // Spread by the golden ratio, so that equal values do not hide each other.
      const double spread = 14 * std::fmod(0.5 + 0.618034 * static_cast<double>(i), 1) - 7;
      if (std::isfinite(values[i])) svg += dot(x(values[i]), y + spread, 2, colour_of(0), 0.35);
    }
    const Estimate estimate = Estimate::of(values);
    if (estimate.count > 1)
      svg += line(x(estimate.low), y, x(estimate.high), y, R"(stroke="#111" stroke-width="2")");
    if (estimate.count > 0) svg += dot(x(estimate.mean), y, 4, "#111");
    y += row_height;
  }
  return sheet(bottom + 44, figure.x_label, svg);
}

std::string to_svg(const LineFigure& figure) {
  constexpr double left = 72;
  constexpr double bottom = 240;
  Axis x;
  Axis y;
  for (const LineFigure::Series& series : figure.series) {
    for (const LineFigure::Point& point : series.points) {
      x.include(point.x);
      y.include(point.y);
    }
  }
  std::string svg = fmt::format("<g transform=\"rotate(-90)\">{}</g>\n",
                                text_at(-(margin + bottom) / 2, margin, figure.y_label, "middle"));
  for (const double tick : y.lay(bottom, margin)) {
    svg += line(left, y(tick), width - 2 * margin, y(tick), grid_stroke) +
           text_at(left - 6, y(tick) + 4, fmt::format("{:.10g}", tick), "end");
  }
  svg += x_axis(x, left, margin, bottom, figure.x_label);
  double height = bottom + 44;
  for (const LineFigure::Series& series : figure.series) {
    svg += draw(series, x, y);
    if (series.label.empty()) continue;
    svg += line(margin, height + 4, margin + 22, height + 4, stroke_of(series.style)) +
           text_at(margin + 28, height + 8, series.label);
    height += line_height;
  }
  return sheet(height, figure.title, svg);
}

}  // namespace attune::sweep
