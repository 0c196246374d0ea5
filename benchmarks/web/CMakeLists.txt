add_executable(strobe-describe describe.cpp)
target_link_libraries(strobe-describe PRIVATE strobe_blueprints)
target_link_options(strobe-describe PRIVATE -O1 -sASSERTIONS=0 -sNODERAWFS -sEXIT_RUNTIME)
# Node would take a .js file in the checkout for an ES module.
set_target_properties(strobe-describe PROPERTIES SUFFIX .cjs)
strobe_compile_as_sample(strobe-describe)
