// Real child processes for tests: any program, and a running server.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/connection/destination.hpp"

namespace arena::test {

using Arguments = std::vector<std::string>;

// Removed with its contents when destroyed.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }
  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

// The path of one of the project's programs.
std::string program(const std::string& name);
// The path of a file in tests/data.
std::string data_file(const std::string& name);

// Killed when destroyed, or when the test dies. Its XDG folders are its own, unless `environment`
// (NAME=value, or NAME to unset) says otherwise.
class Process {
 public:
  explicit Process(const Arguments& command, const Arguments& environment = {},
                   const std::string& input = "");
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  void signal(int number) const;
  bool running();
  // Its exit status, or 128 + the signal that ended it.
  int wait();
  // What it has written so far.
  std::string output() const;
  std::string errors() const;
  // The rest of the first line of output that has `prefix`. Throws if none comes.
  std::string await_line(const std::string& prefix);

 private:
  void reap(int options);

  TempFolder folder_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

struct Finished {
  int status;
  std::string output;
  std::string errors;
};

Finished run(const Arguments& command, const Arguments& environment = {},
             const std::string& input = "");

// An arena-server on a free port, with a data folder of its own.
class Server {
 public:
  // `wrapper` is a command that runs it, such as `env`. `data` is another folder for it to use.
  explicit Server(Arguments flags = {}, Arguments wrapper = {}, std::string data = "");

  // Returns its exit status.
  int stop(int signal);
  // These use the same port and folder again.
  void start();
  void restart(int signal);
  Arguments command() const;

  Process& process() { return *process_; }
  const net::Address& address() const { return address_; }
  const std::string& data() const { return data_; }
  std::string host_invite_file() const { return data_ + "/host.invite"; }
  Destination as_spectator() const { return {address_, std::nullopt}; }
  Destination as_host() const { return invited_destination(read_invite(host_invite_file()), {}); }

 private:
  TempFolder folder_;
  Arguments flags_;
  Arguments wrapper_;
  std::string data_;
  net::Address address_{"127.0.0.1", 0};
  std::optional<Process> process_;
};

}  // namespace arena::test
