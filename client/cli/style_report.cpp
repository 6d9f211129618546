#include "client/cli/style_report.hpp"

namespace arena::cli {

Json style_json(const Style& style) {
  Json object;
  for (std::size_t i = 0; i < style.size(); ++i) object[kStyleMeasures[i].name] = style[i];
  return object;
}

std::string style_table(const std::vector<std::string>& names,
                        const std::vector<Summary>& summaries, const std::vector<Style>& styles) {
  std::vector<std::vector<std::string>> rows{{"pilot", "score"}};
  for (const StyleMeasure& measure : kStyleMeasures) rows[0].emplace_back(measure.name);
  for (std::size_t pilot = 0; pilot < names.size(); ++pilot) {
    rows.push_back({names[pilot], fmt::format("{:.1f}", summaries[pilot].mean)});
    for (std::size_t i = 0; i < kStyleMeasures.size(); ++i) {
      const int decimals = kStyleMeasures[i].plain_difference < 1 ? 2 : 1;
      rows.back().push_back(fmt::format("{:.{}f}", styles[pilot][i], decimals));
    }
  }
  return table(rows);
}

}  // namespace arena::cli
