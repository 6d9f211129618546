arena_library(arena_net
  SOURCES acceptor.cpp address.cpp dial.cpp headcount.cpp invite.cpp loop.cpp origin.cpp secrets.cpp
          stream.cpp transport.cpp websocket.cpp
  USES arena_core)
target_link_libraries(arena_net PRIVATE Boost::headers OpenSSL::SSL Threads::Threads)
target_compile_definitions(arena_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
