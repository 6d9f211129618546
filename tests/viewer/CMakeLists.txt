arena_test(viewer_test
  SOURCES body_image_test.cpp camera_test.cpp exhaust_test.cpp inspection_test.cpp ranking_test.cpp
          timeline_test.cpp
  USES arena_viewer_draw)

arena_test(viewer_e2e_test SOURCES desktop.cpp e2e_test.cpp USES arena_viewer_model arena_test_support)
add_dependencies(viewer_e2e_test arena-viewer arena-server)
