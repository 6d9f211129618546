#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace arena::test {
namespace {

constexpr std::size_t kMostOutputBytes = 1 << 28;
constexpr std::chrono::seconds kPatience{120};

[[noreturn]] void become(Arguments command, Arguments environment, const TempFolder& folder) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open((folder / "in").c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open((folder / "out").c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  dup2(open((folder / "err").c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  close_range(STDERR_FILENO + 1, ~0U, 0);
  setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
  setenv("XDG_DATA_HOME", folder.path().c_str(), 1);
  for (std::string& setting : environment) putenv(setting.data());
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  std::perror(words[0]);
  _exit(127);
}

}  // namespace

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "arena-test-XXXXXX";
  if (!mkdtemp(pattern.data())) throw Error("can't make {}", pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string program(const std::string& name) {
  return ARENA_BIN_DIR "/" + name;
}

std::string data_file(const std::string& name) {
  return ARENA_TEST_DATA_DIR "/" + name;
}

Process::Process(const Arguments& command, const Arguments& environment, const std::string& input) {
  folder_.write("in", input);
  folder_.write("out", "");
  folder_.write("err", "");
  id_ = fork();
  if (id_ < 0) throw Error("can't start {}", command.front());
  if (id_ == 0) become(command, environment, folder_);
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

void Process::reap(int options) {
  int status = 0;
  if (status_ || waitpid(id_, &status, options) != id_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::running() {
  reap(WNOHANG);
  return !status_;
}

int Process::wait() {
  while (!status_) reap(0);
  return *status_;
}

std::string Process::output() const {
  return read_file(folder_ / "out", kMostOutputBytes);
}

std::string Process::errors() const {
  return read_file(folder_ / "err", kMostOutputBytes);
}

std::string Process::await_line(const std::string& prefix) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  for (bool alive = true; alive && std::chrono::steady_clock::now() < deadline;) {
    alive = running();
    const std::string text = output();
    const std::size_t start = text.find(prefix);
    if (const std::size_t end = text.find('\n', start); end != std::string::npos) {
      return text.substr(start + prefix.size(), end - start - prefix.size());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  throw Error("no line with '{}' came; standard error: {}", prefix, errors());
}

Finished run(const Arguments& command, const Arguments& environment, const std::string& input) {
  Process process(command, environment, input);
  const int status = process.wait();
  return {status, process.output(), process.errors()};
}

Server::Server(Arguments flags, Arguments wrapper, std::string data)
    : flags_(std::move(flags)),
      wrapper_(std::move(wrapper)),
      data_(data.empty() ? folder_ / "data" : std::move(data)) {
  start();
}

Arguments Server::command() const {
  Arguments words = wrapper_;
  words.insert(words.end(),
               {program("arena-server"), "--listen", address_.text(), "--data", data_});
  words.insert(words.end(), flags_.begin(), flags_.end());
  return words;
}

void Server::start() {
  address_ = net::Address::parse(process_.emplace(command()).await_line("listening on "));
}

int Server::stop(int signal) {
  process_->signal(signal);
  return process_->wait();
}

void Server::restart(int signal) {
  stop(signal);
  start();
}

}  // namespace arena::test
