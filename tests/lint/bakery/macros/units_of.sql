{% macro units_of(product) -%}
    sum(case when product = '{{ product }}' then quantity else 0 end)
{%- endmacro %}
