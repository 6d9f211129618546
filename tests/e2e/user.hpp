// Someone at a terminal, with a folder and a login of their own.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "tests/support/process.hpp"

namespace arena::test {

using nlohmann::json;

inline std::string contents(const std::string& file) {
  return read_file(file, 1 << 28);
}

// Fails the test if `holds` doesn't come true in ample time.
inline void eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(200);
  while (!holds()) {
    ASSERT_LT(std::chrono::steady_clock::now(), deadline) << "it never happened";
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

class User {
 public:
  User() = default;
  explicit User(const Server& server) : server_(server.address().text()) {}

  void log_in(const std::string& invite) {
    server_.clear();
    EXPECT_EQ(run(command("login -"), environment(), invite).status, 0);
  }

  // Words are split at spaces; an underscore stands for a space within one, and ~ for the folder.
  Arguments command(const std::string& words) const {
    Arguments arguments{program("arena")};
    for (std::string word : split(words, ' ')) {
      std::ranges::replace(word, '_', ' ');
      arguments.push_back(word.starts_with("~/") ? folder / word.substr(2) : word);
    }
    if (!server_.empty()) arguments.insert(arguments.end(), {"--server", server_});
    return arguments;
  }

  std::string text(const std::string& words) const {
    const Finished outcome = run(command(words), environment());
    EXPECT_EQ(outcome.status, 0) << words << ": " << outcome.errors;
    return outcome.output;
  }

  json operator()(const std::string& words) const { return json::parse(text(words + " --json")); }

  void expect_refusal(const std::string& words, const std::string& cause) const {
    const Finished outcome = run(command(words), environment());
    EXPECT_NE(outcome.status, 0) << words;
    EXPECT_EQ(outcome.output, "") << words;
    EXPECT_THAT(outcome.errors, testing::HasSubstr(cause)) << words;
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
  }

  TempFolder folder;

 private:
  Arguments environment() const { return {"XDG_CONFIG_HOME=" + folder.path().string()}; }

  std::string server_;
};

// The row whose `key` is `value`, or null.
inline json row(const json& rows, const std::string& value, const char* key = "name") {
  for (const json& each : rows) {
    if (each[key] == value) return each;
  }
  return {};
}

inline Finished fetch(const std::string& url) {
  return run({"curl", "--silent", "--fail", "--insecure", "--noproxy", "*", url});
}

inline double metric(const Server& server, const std::string& name) {
  const std::string text = fetch("http://" + server.address().text() + "/metrics").output;
  return std::stod(text.substr(text.find("\n" + name + " ") + name.size() + 2));
}

inline void await_log(Server& server, const std::string& words) {
  eventually([&] { return server.process().errors().find(words) != std::string::npos; });
}

}  // namespace arena::test
