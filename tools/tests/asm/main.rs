mod forms;
mod layout;
