arena_library(arena_csv SOURCES csv.cpp USES arena_core arena_proto)

arena_program(arena
  SOURCES
    control.cpp
    entrant.cpp
    eval.cpp
    exchange.cpp
    game_options.cpp
    games.cpp
    host.cpp
    league_command.cpp
    login.cpp
    main.cpp
    match.cpp
    pictures.cpp
    pilots.cpp
    progress.cpp
    remote.cpp
    report.cpp
    simulate.cpp
    style_report.cpp
    train.cpp
    train_options.cpp
    watch.cpp
  USES
    arena_connection
    arena_exchange
    arena_contest
    arena_csv
    arena_games
    arena_program
    arena_stock
    arena_train
    nlohmann_json::nlohmann_json)
# Commands do their real work in the libraries, so a quicker build costs nothing.
target_compile_options(arena PRIVATE -O1)
