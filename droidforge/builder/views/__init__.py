"""The builder's views: its pages, Save, Roll and the solver's dialog."""
