#include "client/cli/pictures.hpp"

#include <fmt/core.h>

#include <cmath>

#include "common/core/text.hpp"

namespace arena::cli {
namespace {

constexpr std::array kColours{"#ff6b5e", "#ffb347", "#f4e04d", "#5fe08a",
                              "#4dd9e0", "#6aa8ff", "#b58cff", "#ff8ad1"};
constexpr const char* kFaint = "#8d97b5";
constexpr std::size_t kTargetsShown = 7;

class Svg {
 public:
  Svg(double width, double height)
      : text_(fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
            R"(font-family="sans-serif" font-size="13" stroke-linejoin="round">)"
            "\n",
            width, height)) {
    box(0, 0, width, height, "#0d1020");
  }

  void box(double x, double y, double width, double height, const char* fill) {
    text_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)"
                         "\n",
                         x, y, width, height, fill);
  }
  void label(Point at, std::string_view words, const char* fill, const char* anchor = "start") {
    text_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}" text-anchor="{}">{}</text>)"
                         "\n",
                         at.x, at.y, fill, anchor, markup_escaped(words));
  }
  void line(const std::vector<Point>& points, const char* stroke, double width,
            const char* fill = "none") {
    text_ += fmt::format(R"(<polyline stroke="{}" stroke-width="{}" fill="{}" points=")", stroke,
                         width, fill);
    for (const Point point : points) text_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    text_ += "\"/>\n";
  }
  void ring(Point at, float radius) {
    text_ +=
        fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" stroke="#46507a" fill="none"/>)"
                    "\n",
                    at.x, at.y, radius);
  }
  std::string finished() const { return text_ + "</svg>\n"; }

 private:
  std::string text_;
};

// 1, 2 or 5 times a power of ten, for about five marks.
double mark_spacing(double range) {
  const double power = std::pow(10, std::floor(std::log10(range / 5)));
  const double rough = range / 5 / power;
  return power * (rough > 5 ? 10 : rough > 2 ? 5 : 2);
}

struct Path {
  std::vector<Point> points;
  std::vector<Point> goals;
};

Path fly_path(Trial trial, const Pilot& pilot) {
  trial.episodes.resize(1);
  Path path;
  bool done = false;
  fly_trial(trial, {&pilot, 1}, [&](int, int, const Scene& scene, int ship) {
    if (done) return;
    path.points.push_back(scene.position(ship));
    if (!path.goals.empty() && path.goals.back() == scene.goal(ship)) return;
    done = path.goals.size() == kTargetsShown && path.points.size() > 10 * kTargetsShown;
    if (path.goals.size() < kTargetsShown) path.goals.push_back(scene.goal(ship));
  });
  return path;
}

std::pair<Point, Point> bounds_of(const std::vector<Path>& paths) {
  Point low = paths.front().points.front();
  Point high = low;
  for (const Path& path : paths) {
    for (const auto* points : {&path.points, &path.goals}) {
      for (const Point point : *points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
      }
    }
  }
  return {low, high};
}

}  // namespace

std::string learning_curve_svg(const std::string& title, std::span<const Training::Check> checks) {
  constexpr Point kOrigin{64, 350};
  constexpr Point kCorner{700, 44};
  double low = 0;
  double high = 1;
  for (const auto& [generation, summary] : checks) {
    low = std::min(low, summary.mean - summary.margin);
    high = std::max(high, summary.mean + summary.margin);
  }
  const double last = std::max(checks.back().generation, 5);
  const auto at = [&](double generation, double score) {
    return Point{static_cast<float>(std::lerp(kOrigin.x, kCorner.x, generation / last)),
                 static_cast<float>(std::lerp(kOrigin.y, kCorner.y, (score - low) / (high - low)))};
  };

  Svg svg(730, 400);
  svg.label({kOrigin.x, 24}, title, "#e8ecf8");
  const double up = mark_spacing(high - low);
  for (auto mark = static_cast<int>(std::ceil(low / up)); mark * up <= high; ++mark) {
    svg.line({at(0, mark * up), at(last, mark * up)}, "#232946", 1);
    svg.label({kOrigin.x - 8, at(0, mark * up).y + 4}, fmt::format("{:g}", mark * up), kFaint,
              "end");
  }
  const double along = mark_spacing(last);
  for (int mark = 0; mark * along <= last; ++mark) {
    svg.label({at(mark * along, 0).x, kOrigin.y + 18}, fmt::format("{:g}", mark * along), kFaint,
              "middle");
  }
  svg.label({kCorner.x, kOrigin.y + 38}, "generation", kFaint, "end");
  std::vector<Point> band;
  std::vector<Point> means;
  for (const auto& [generation, summary] : checks) {
    band.insert(band.begin(), at(generation, summary.mean - summary.margin));
    band.push_back(at(generation, summary.mean + summary.margin));
    means.push_back(at(generation, summary.mean));
  }
  svg.line(band, "none", 0, "#27406b");
  svg.line(means, "#6aa8ff", 2);
  return svg.finished();
}

std::string paths_svg(const Trial& trial, std::span<const Personality> personalities,
                      const std::vector<std::string>& names) {
  constexpr Point kPanel{340, 290};
  constexpr float kMargin = 30;
  std::vector<Path> paths;
  for (const Personality& each : personalities) paths.push_back(fly_path(trial, each.pilot));
  const auto [low, high] = bounds_of(paths);
  const float scale = std::min((kPanel.x - 2 * kMargin) / (high.x - low.x + 1),
                               (kPanel.y - 3 * kMargin) / (high.y - low.y + 1));
  const int count = static_cast<int>(paths.size());
  const int columns = std::min(count, 4);
  const int rows = (count + columns - 1) / columns;
  Svg svg(kPanel.x * static_cast<float>(columns), kPanel.y * static_cast<float>(rows));
  for (int index = 0; index < count; ++index) {
    const int row = index / columns;
    const Point corner{kPanel.x * static_cast<float>(index % columns),
                       kPanel.y * static_cast<float>(row)};
    const auto place = [&, low = low](Point point) {
      return Point{corner.x + kMargin + (point.x - low.x) * scale,
                   corner.y + 2 * kMargin + (point.y - low.y) * scale};
    };
    const char* colour = kColours[index % kColours.size()];
    svg.box(corner.x + 4, corner.y + 4, kPanel.x - 8, kPanel.y - 8, "#151a30");
    svg.label({corner.x + 16, corner.y + 26}, names[index], colour);
    svg.label({corner.x + kPanel.x - 16, corner.y + 26},
              fmt::format("scores {:.0f}", personalities[index].summary.mean), kFaint, "end");
    for (int order = 1; const Point goal : paths[index].goals) {
      svg.ring(place(goal), std::max(14 * scale, 8.0f));
      svg.label({place(goal).x, place(goal).y + 4}, std::to_string(order++), kFaint, "middle");
    }
    std::ranges::transform(paths[index].points, paths[index].points.begin(), place);
    svg.line(paths[index].points, colour, 2);
  }
  return svg.finished();
}

}  // namespace arena::cli
