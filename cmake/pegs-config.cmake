# find_package(pegs) gives pegs::pegs. The component "memo" adds pegs::memo.
include("${CMAKE_CURRENT_LIST_DIR}/pegs-targets.cmake")

if("memo" IN_LIST pegs_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  foreach(pegs_dependency IN ITEMS absl fmt Iconv TBB)
    find_dependency(${pegs_dependency})
  endforeach()
  find_dependency(ICU COMPONENTS i18n uc)
  include("${CMAKE_CURRENT_LIST_DIR}/clp.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/pegs-memo.cmake")
endif()
