add_library(pegs_engine STATIC)
target_link_libraries(pegs_engine PUBLIC pegs_words PRIVATE Iconv::Iconv ICU::i18n ICU::uc
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
pegs_part(pegs_engine rules HOT frogs.cpp pagoda.cpp rules.cpp symmetry.cpp)
pegs_part(pegs_engine positions WARM reading/positions.cpp)
pegs_part(pegs_engine text COLD *.cpp)
pegs_part(pegs_engine reading COLD reading/*.cpp)
