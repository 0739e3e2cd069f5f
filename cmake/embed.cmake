# Builds files into a target, so that the installed program needs no checkout. cmake/embedded.h reads them.
# This file is also the script that writes the generated source.

if(CMAKE_SCRIPT_MODE_FILE)
  string(REPLACE "," ";" FILES "${FILES}")
  set(source "#include \"cmake/embedded.h\"\n\nstd::span<const pegs::EmbeddedFile> pegs::${FUNCTION}() {\n")
  string(APPEND source "  using namespace std::string_view_literals;\n  static constexpr EmbeddedFile kFiles[] = {\n")
  foreach(file IN LISTS FILES)
    file(READ "${FOLDER}/${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND source "      {\"${file}\", \"${bytes}\"sv},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "${source}  };\n  return kFiles;\n}\n")
  return()
endif()

# pegs_embed(TARGET FUNCTION FOLDER PATTERN...)
function(pegs_embed target function folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${folder}" ${patterns})
  list(TRANSFORM files PREPEND "${folder}/" OUTPUT_VARIABLE paths)
  string(REPLACE ";" "," files "${files}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFOLDER=${folder}" "-DFILES=${files}"
            "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${paths} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  # As a source of the target itself, it would make all of that wait for its libraries.
  add_library(pegs_${function} OBJECT "${output}")
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:pegs_${function}>)
endfunction()
