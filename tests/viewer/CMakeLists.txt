arena_test(viewer_test
  SOURCES arena_painter_test.cpp body_image_test.cpp camera_test.cpp exhaust_test.cpp helm_test.cpp
          inspection_test.cpp moment_test.cpp replay_test.cpp roster_test.cpp
          saving_test.cpp standings_test.cpp timeline_test.cpp view_test.cpp
  USES arena_viewer_draw arena_test_support)

arena_test(viewer_e2e_test SOURCES desktop.cpp e2e_test.cpp USES arena_viewer_model arena_test_support)
add_dependencies(viewer_e2e_test arena arena-viewer arena-server)
