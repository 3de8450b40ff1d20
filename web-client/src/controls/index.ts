import "./controls.css";
import "./layout.css";

export { Button, Icon, type IconName } from "./Button";
export { type FieldProps, useBinding } from "./binding";
export { Combobox } from "./Combobox";
export { Dialog, NameDialog } from "./Dialog";
export { RenameDialog, useEntryActions } from "./entries";
export { Fault, Warnings } from "./Fault";
export { Field } from "./Field";
export { Checkbox, ColorField, Select, Slider } from "./Inputs";
export * from "./Layout";
export { type ListItem, SearchList } from "./List";
export { Menu, MenuButton, type MenuItem } from "./Menu";
export { Onlookers } from "./Onlookers";
export type { Option } from "./options";
export { Popover } from "./Popover";
export { SearchBar } from "./SearchBar";
export { ClockField, NumberField, TextField, TimeField } from "./Typed";
