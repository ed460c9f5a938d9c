# `cargo xtask engines` copies this folder out of the checkout, and builds it against the package.
cmake_minimum_required(VERSION 3.21)
project(breachwork-tests C CXX)
find_package(breachwork 0.2 REQUIRED)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Warnings in an imported header are hidden otherwise.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE breachwork::static)
add_executable(misuse misuse.c)
target_link_libraries(misuse PRIVATE breachwork::shared)
add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE breachwork::shared)
