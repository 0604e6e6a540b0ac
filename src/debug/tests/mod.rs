mod devices;
mod diagnosis;
mod dzrp;
mod exactness;
mod language;
mod measures;
mod rig;
mod running;
