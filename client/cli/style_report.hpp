// Style measures as commands print them.
#pragma once

#include "client/cli/report.hpp"
#include "common/train/style.hpp"

namespace arena::cli {

Json style_json(const Style& style);

// A row for each pilot.
std::string style_table(const std::vector<std::string>& names,
                        const std::vector<Summary>& summaries, const std::vector<Style>& styles);

}  // namespace arena::cli
