add_library(pegs_formats STATIC)
target_link_libraries(pegs_formats PUBLIC pegs_engine PRIVATE Iconv::Iconv ICU::i18n ICU::uc
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pegs_part(pegs_formats positions WARM positions.cpp)
pegs_part(pegs_formats rest COLD *.cpp)
